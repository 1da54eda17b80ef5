import type { ColumnDeclaration, TableOverview } from "../../../shared/api/tables.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOf, sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";
import { resultColumn } from "../../../shared/preview/result-column.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { parseTypeName } from "../../../shared/sql/types.ts";
import type { Run } from "../preview/run.ts";
import { createShapes } from "../preview/shapes.ts";
import { findPulledFile } from "../samples/pulled-files.ts";
import { listSampleFiles } from "../samples/sample-files.ts";
import { constraintsOf, declaringDocument, isListed, requireInput } from "./declarations.ts";

type BareColumn = Omit<ColumnDeclaration, "isKey" | "isNotNull" | "note">;

/** A relation's declaration and the place of its sample. A sample that cannot be read does not stop it. */
export async function describeData(run: Run, relationId: string): Promise<TableOverview> {
  const { project } = run;
  const input = requireInput(project, relationId);
  const document = declaringDocument(project, input);
  const { primaryKey, uniqueKeys, notNull } = constraintsOf(project, input);
  const { samplePath, canRunLocally } = sampleSlotOf(input);
  const notes = notesOf(project, document);
  const [sampleFile = null] = await listSampleFiles(run.places.root, samplePath);
  return {
    relationId,
    name: input.name,
    kind: input.kind,
    path: input.kind === "External" ? null : input.kind === "Shortcut" ? input.path : input.document.path,
    target: input.kind === "Shortcut" ? { name: input.target, logical: input.logical } : null,
    columns: (await columnsOf(run, input, document)).map((column) => ({
      ...column,
      isKey: isListed(primaryKey, column.name),
      isNotNull: isListed(notNull, column.name),
      note: notes.get(column.name.toLowerCase()) ?? null,
    })),
    uniqueKeys,
    foreignKeys: document?.declaration?.foreignKeys ?? [],
    samplePath,
    sampleFile,
    hasPulledSample: (await findPulledFile(run.home, input)) !== null,
    canRunLocally,
  };
}

async function columnsOf(run: Run, input: Input, document: ProjectDocument | null): Promise<BareColumn[]> {
  const dialect = dialectOf(input);
  const columns = await orHalt(createShapes(run).columnsOf(input));
  if (columns && !(columns instanceof Halt)) {
    return columns.map((column) => ({ ...resultColumn(column, dialect), isManaged: column.role !== undefined }));
  }
  // A type that the preview does not know is still worth showing.
  return (document?.declaration?.schema ?? []).map(({ name, type: written }) => {
    const type = parseTypeName(written, dialect);
    return {
      name,
      type: written,
      family: type ? resultColumn({ name, type }, dialect).family : "other",
      isManaged: false,
    };
  });
}

/** By lower-case column name. */
function notesOf(project: Project, document: ProjectDocument | null): Map<string, string> {
  if (!document) return new Map();
  const prefix = `${document.name}[`;
  const targets = project.referenceTargetsOf(document.itemId).filter(({ target }) => target.startsWith(prefix));
  return new Map(targets.map(({ target, text }) => [target.slice(prefix.length, -1).toLowerCase(), text]));
}
