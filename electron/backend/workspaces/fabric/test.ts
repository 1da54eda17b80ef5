import { z } from "zod";
import { readExpectation } from "../../../../shared/expectation/read.ts";
import { describeExpectation } from "../../../../shared/expectation/words.ts";
import type { PreviewResult } from "../../../../shared/preview/result.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Selection, TestRun } from "../../../../shared/workspace/model.ts";
import type { Work } from "../../work.ts";
import { withCommand, type Permit } from "./command.ts";
import { assumptionRows, testRows } from "./diagnostics.ts";
import { documentsById, spanOfQuoted } from "./place-message.ts";
import { weaverFailure } from "./reply.ts";
import { nameOptions, requireCatalogue, requireItems } from "./selection.ts";

const COUNT = z.number().int().nonnegative().optional();

const NODE = z.object({
  logical_id: z.string(),
  status: z.string(),
  executed: z.boolean(),
  messages: z.array(z.string()),
  started_at: z.string().nullable(),
  finished_at: z.string().nullable(),
  violation_count: COUNT,
  missing_count: COUNT,
  unexpected_count: COUNT,
  error_message: z.string().nullish(),
  diagnostics: z.array(z.record(z.string(), z.unknown())).optional(),
});

const TESTED = z.object({ nodes: z.array(NODE) });

type TestNode = z.infer<typeof NODE>;

const ROWS_NOT_COLLECTED = {
  code: "rows-not-collected",
  message: "Weaver counted the rows, and gives them only for a test by name. Preview it in Fabric to see them.",
  span: null,
};

/** Has Weaver run the installed Assumptions and Tests, and record them. */
export async function test(permit: Permit, selection: Selection, limit: number, work: Work): Promise<TestRun[]> {
  const { workspace } = permit.config;
  requireCatalogue(permit, "A Test");
  requireItems(permit, selection.items);
  const options = nameOptions(selection);
  const reply = await withCommand(permit, work, (command) =>
    command.call({
      command: "test",
      options,
      operands: selection.items,
      label: `Testing in ${workspace}`,
      shape: TESTED,
    }),
  );
  work.signal.throwIfAborted();
  if (reply.body === null) throw weaverFailure("The Test did not finish", reply.fault);
  if (reply.body.nodes.length === 0) {
    const cause = `No Assumption or Test that is selected is installed in ${workspace}, so none was run.`;
    throw new Refusal("nothing-to-test", `${cause} Add one, and build.`);
  }
  const documents = documentsById(permit.project);
  const runs = reply.body.nodes.map((node): TestRun => {
    const document = documents.get(node.logical_id);
    const result = notingExpectation(resultOf(node, document, limit), document);
    return { id: node.logical_id, path: document?.path ?? "", text: document?.text ?? "", result };
  });
  if (!reply.succeeded && runs.every(({ result }) => result.verdict === "passed")) {
    throw weaverFailure("The Test cannot be trusted", "Weaver reported only passes, and then failed. Try again.");
  }
  return runs;
}

/** Weaver sees only the row that explains a compiled expectation's failure, and none of the author's. */
function notingExpectation(result: PreviewResult, document: ProjectDocument | undefined): PreviewResult {
  const reading = document && readExpectation(document.text, document.language);
  if (result.verdict !== "failed" || reading?.kind !== "compiled") return result;
  const message = `It passes when ${describeExpectation(reading.expectation)}. Weaver counts one row for a failure. Preview it on Fabric to see the query's own rows.`;
  return { ...result, warnings: [{ code: "rows-of-expectation", message, span: reading.marker }] };
}

function resultOf(node: TestNode, document: ProjectDocument | undefined, limit: number): PreviewResult {
  const milliseconds = Date.parse(node.finished_at ?? "") - Date.parse(node.started_at ?? "") || 0;
  const base = { engine: "fabric", milliseconds, sources: [], missing: [], asOf: null, warnings: [] } as const;
  const rowCount = countOf(node);
  if (rowCount === null) {
    const message = node.error_message || node.messages.join("\n") || `Weaver did not judge it (${node.status}).`;
    const span = document ? spanOfQuoted(message, document) : null;
    const verdict = node.executed || node.status === "invalid" ? "error" : "blocked";
    return { ...base, verdict, message, span, rowCount, columns: [], rows: [] };
  }
  const ran = { ...base, verdict: rowCount === 0 ? "passed" : "failed", message: null, span: null, rowCount } as const;
  const { diagnostics = [], missing_count: missing = 0, unexpected_count: unexpected = 0 } = node;
  if (diagnostics.length === 0) {
    return { ...ran, columns: [], rows: [], warnings: rowCount > 0 ? [ROWS_NOT_COLLECTED] : [] };
  }
  const options = { limit, hasBits: node.logical_id.startsWith("Warehouse/") };
  if (node.violation_count !== undefined) return { ...ran, ...assumptionRows(diagnostics, options) };
  return { ...ran, ...testRows(diagnostics, { missing, unexpected }, options) };
}

/** Null unless it ran, and its status and its counts agree. An invalid node has a count too, of 0. */
function countOf({ status, executed, error_message, violation_count, missing_count, unexpected_count }: TestNode) {
  const sides = missing_count === undefined || unexpected_count === undefined ? null : missing_count + unexpected_count;
  const count = violation_count ?? sides;
  if (count === null || !executed || error_message) return null;
  return status === (count === 0 ? "passed" : "failed") ? count : null;
}
