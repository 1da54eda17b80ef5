import { z } from "zod";
import { Refusal } from "../../../../shared/refusal.ts";
import type { FabricWork } from "../fabric.ts";
import { callLivy, look, polls, SessionGone, tidying, type Livy } from "./livy.ts";
import { endOf } from "./session.ts";

const STATEMENT = z.object({
  state: z.string().nullish(),
  output: z
    .object({
      status: z.string().nullish(),
      data: z.object({ "text/plain": z.string().nullish() }).nullish(),
      ename: z.string().nullish(),
      evalue: z.string().nullish(),
    })
    .nullish(),
});
const SUBMITTED = z.object({ id: z.int() });

const ENDED = new Set(["available", "error", "cancelled"]);
const POLLS_FOR_EACH_SESSION_CHECK = 5;
const CANCEL_LIMIT_MILLISECONDS = 20_000;

/** A statement as Livy last showed it. */
export type Statement = z.infer<typeof STATEMENT>;

/** Sends Python once, and gives the statement's path. */
export async function submit(livy: Livy, session: string, code: string, work: FabricWork): Promise<string> {
  const path = `${session}/statements`;
  const { id } = await callLivy(
    livy,
    { method: "POST", path, body: { code, kind: "pyspark" }, shape: SUBMITTED },
    work,
  );
  return `${path}/${id}`;
}

/** Polls a statement to its end, however that turns out. */
export async function untilEnded(
  livy: Livy,
  session: string,
  statement: string,
  work: FabricWork,
  milliseconds?: number,
): Promise<Statement> {
  for await (const count of polls(livy, work, milliseconds)) {
    const seen = await look(livy, statement, STATEMENT, work);
    if (seen === null) throw new SessionGone("Fabric no longer has it");
    if (ENDED.has(seen.state?.toLowerCase() ?? "")) return seen;
    // A dead session's statement can stay `running` for good.
    const end = count % POLLS_FOR_EACH_SESSION_CHECK === 0 ? await endOf(livy, session, work) : null;
    if (end !== null) throw new SessionGone(end);
  }
  throw new SessionGone("a statement would not end");
}

/** Cancels a statement, and gives whether it ended. Python that is not waiting for Spark may not. */
export async function cancel(livy: Livy, session: string, statement: string): Promise<boolean> {
  const work = tidying();
  try {
    await callLivy(livy, { method: "POST", path: `${statement}/cancel`, shape: z.unknown(), isRepeatable: true }, work);
    await untilEnded(livy, session, statement, work, CANCEL_LIMIT_MILLISECONDS);
    return true;
  } catch {
    return false;
  }
}

/** What an ended statement printed. `available` alone does not mean that it succeeded. */
export function printedBy({ state, output }: Statement): string {
  const ending = state?.toLowerCase();
  if (ending === "available" && output?.status?.toLowerCase() === "ok") return output.data?.["text/plain"] ?? "";
  const reason =
    ending === "cancelled"
      ? "it was cancelled there"
      : [output?.ename, output?.evalue].filter(Boolean).join(": ") || "it gave no reason";
  const advice = "Try again, or read the session's log in Fabric's Monitoring hub.";
  throw new Refusal("spark-failed", `Spark on Fabric did not finish this (${reason}). ${advice}`);
}
