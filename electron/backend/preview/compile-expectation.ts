import { compileEditorText } from "../../../shared/expectation/compile.ts";
import { readEditorLine } from "../../../shared/expectation/read.ts";
import { parseBody } from "../../../shared/preview/body.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOfItem } from "../../../shared/preview/inputs.ts";
import { resultColumn } from "../../../shared/preview/result-column.ts";
import type { Column } from "../../../shared/preview/result.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import type { Run } from "./run.ts";
import { createShapes } from "./shapes.ts";

/**
 * The text to save for an Assumption in the editor form. Any other text comes back as it is. `seen` are the columns
 * of a preview, for a query whose own cannot be worked out here. Throws a `Refusal` for what cannot be compiled.
 */
export async function compileExpectation(
  run: Run,
  path: string,
  editorText: string,
  seen: readonly Column[] | null = null,
): Promise<string> {
  const { document } = run.project.inspect(path, editorText);
  if (document?.kind !== "Assumption" || !readEditorLine(editorText, document.language)) return editorText;
  const columns = await orHalt(resultColumns(run, document));
  return compileEditorText(editorText, document.language, columns instanceof Halt ? seen : (columns ?? seen));
}

async function resultColumns(run: Run, { itemId, text, bodyOffset }: ProjectDocument): Promise<Column[] | null> {
  const offset = bodyOffset ?? 0;
  const body = parseBody(run.project, { itemId, sql: text.slice(offset), offset, errors: [] }, run.settings);
  const compiled = await createShapes(run).bind(body);
  return compiled?.result.columns.map((column) => resultColumn(column, dialectOfItem(itemId))) ?? null;
}
