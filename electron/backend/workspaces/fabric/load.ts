import { z } from "zod";
import { Refusal } from "../../../../shared/refusal.ts";
import type { ObjectReport, Report, Selection } from "../../../../shared/workspace/model.ts";
import type { Work } from "../../work.ts";
import { withCommand, type Permit } from "./command.ts";
import { documentsById } from "./place-message.ts";
import { weaverFailure } from "./reply.ts";
import { nameOptions, requireCatalogue, requireItems } from "./selection.ts";

const MESSAGES = z.array(z.object({ severity: z.string(), message: z.string(), detail: z.string().nullish() }));

const NODE = z.object({
  node_id: z.string(),
  logical_id: z.string().nullable(),
  status: z.string(),
  messages: MESSAGES,
  rows: z
    .object({
      rows_inserted: z.number(),
      rows_updated: z.number(),
      rows_rejected: z.number(),
      is_static_skip: z.boolean(),
      error_message: z.string().nullable(),
    })
    .partial()
    .nullable(),
});

const LOADED = z.object({ status: z.string(), nodes: z.array(NODE), messages: MESSAGES });

type LoadNode = z.infer<typeof NODE>;

const OUTCOMES = new Map<string, ObjectReport["outcome"]>([
  ["succeeded", "loaded"],
  ["succeeded_with_rejects", "loaded"],
  ["skipped", "skipped"],
  ["blocked", "blocked"],
  ["pending", "blocked"],
]);

/** Weaver refuses a bare name that a Lakehouse has in both areas, where we mean both. */
const EITHER_AREA = "(?:Tables/|Files/)?";

/** Has Weaver load what is installed. */
export async function load(permit: Permit, selection: Selection, onlyStale: boolean, work: Work): Promise<Report> {
  const { workspace } = permit.config;
  requireCatalogue(permit, "A Load");
  requireItems(permit, selection.items);
  const options = [...nameOptions(selection, EITHER_AREA), ...(onlyStale ? ["--stale"] : [])];
  const reply = await withCommand(permit, work, (command) =>
    command.call({
      command: "load",
      options,
      operands: selection.items,
      label: `Loading in ${workspace}`,
      shape: LOADED,
    }),
  );
  const whole = (message: string): ObjectReport => ({ id: workspace, path: null, outcome: "failed", message });
  if (reply.body === null) {
    if (!work.signal.aborted) throw weaverFailure("The Load did not finish", reply.fault);
    return { ok: false, objects: [whole("The Load was cancelled. Some tables may have loaded, or be loading still.")] };
  }
  const { status, nodes, messages } = reply.body;
  if (reply.succeeded && nodes.length === 0 && !onlyStale) {
    throw new Refusal("nothing-to-load", `Nothing that is selected has a load in ${workspace}. Build it first.`);
  }
  const documents = documentsById(permit.project);
  const objects = nodes
    // Those with no id are Weaver's own waits between items.
    .filter((node) => node.logical_id !== null || !OUTCOMES.has(node.status))
    .map((node) => reportOf(node, documents.get(node.logical_id ?? "")?.path ?? null));
  const isExplained = objects.some(({ outcome }) => outcome === "failed" || outcome === "blocked");
  if (!reply.succeeded && !isExplained) objects.push(whole(textOf(messages) || `Weaver's status is "${status}".`));
  return { ok: reply.succeeded && !isExplained, objects };
}

function reportOf({ node_id, logical_id, status, messages, rows }: LoadNode, path: string | null): ObjectReport {
  const outcome = rows?.is_static_skip ? "unchanged" : (OUTCOMES.get(status) ?? "failed");
  const said = textOf(messages) || rows?.error_message;
  const report = { id: logical_id ?? node_id, path, outcome, message: said || noteOf(status, rows?.rows_rejected) };
  if (outcome !== "loaded" || rows?.rows_inserted === undefined) return report;
  return { ...report, rowCount: rows.rows_inserted + (rows.rows_updated ?? 0) };
}

function noteOf(status: string, rejected = 0): string | null {
  if (status === "pending") return "The Load stopped before it came to this.";
  if (rejected > 0) return `Weaver rejected ${rejected} of its rows.`;
  return OUTCOMES.has(status) ? null : `Weaver's status is "${status}".`;
}

function textOf(messages: z.infer<typeof MESSAGES>): string {
  const notable = messages.filter(({ severity }) => severity !== "info");
  return notable.flatMap(({ message, detail }) => (detail ? [message, detail] : message)).join("\n");
}
