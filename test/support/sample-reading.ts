import type { SampleQuestion } from "../../shared/preview/question.ts";
import { settleSample } from "../../electron/backend/samples/settle.ts";
import { LANDING, OPS, previewProject, pythonTable, sqlTable } from "./preview-project.ts";

/** A project with one Table, whose sample can be written, previewed and settled as a user would. */
export function sampleProject() {
  const project = previewProject();
  let item = OPS;

  async function again() {
    const relationId = `${item}/${item === LANDING ? "Tables/" : ""}S.T`;
    const { message, rows, columns, warnings, missing } = await project.preview({ kind: "relation", relationId });
    const question = missing[0]?.question;
    return {
      message,
      rows: rows.map((row) => row.slice(0, -3)),
      types: columns.slice(0, -3).map(({ type }) => type),
      notes: warnings.flatMap((warning) => (warning.code === "sample-note" ? [warning.message] : [])).join("\n"),
      question,
      labels: question?.choices.map(({ label }) => label) ?? [],
    };
  }

  return {
    ...project,
    /** With no Schema, the file gives the types. With no content, the file is there already. */
    read(schema: Record<string, string>, extension: string, content: string | Uint8Array | null, inItem = OPS) {
      item = inItem;
      if (item === OPS) project.write({ [`${OPS}/S.T.sql`]: sqlTable("S.T", { schema }) });
      else project.write({ [`${LANDING}/Tables/S__T.py`]: pythonTable("S.T", schema) });
      if (content !== null) project.write({ [`selvedge/samples/${item}/S.T.${extension}`]: content });
      return again();
    },
    /** Takes the choice whose label holds `words`, and previews again. */
    async choose(
      { question, message }: { question: SampleQuestion | undefined; message: string | null },
      words: string,
    ) {
      const chosen = question?.choices.find(({ label }) => label.includes(words));
      if (!question || !chosen) throw new Error(`No choice "${words}" in: ${message}`);
      await settleSample(project.root, question.samplePath, [chosen.answer]);
      return again();
    },
  };
}
