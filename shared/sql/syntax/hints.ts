import { unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { words } from "./grammar.ts";

/** A Warehouse always reads a snapshot, so a hint about locks changes no row. */
const LOCK_HINTS = words(`nolock readuncommitted readcommitted repeatableread serializable holdlock nowait rowlock
  paglock tablock tablockx updlock xlock`);

/** Query hints that only choose a plan or label it, by their first word. */
const PLAN_HINTS = words("label recompile maxdop maxrecursion hash loop merge order concat force optimize use fast");

/** Skips a table's `WITH (NOLOCK)` and the like. */
export function skipTableHints(cursor: Cursor): void {
  if (!cursor.take("with", "(") && !(LOCK_HINTS.has(cursor.peek(1).key) && cursor.take("("))) return;
  cursor.list(() => {
    const { key, text, span } = cursor.next();
    if (!LOCK_HINTS.has(key)) unsupported(`The table hint ${text.toUpperCase()}`, span);
  });
  cursor.expect(")");
}

/** Skips a statement's `OPTION (…)`. */
export function skipQueryHints(cursor: Cursor): void {
  if (!cursor.has("hints") || !cursor.take("option", "(")) return;
  cursor.list(() => {
    const { key, text, span } = cursor.peek();
    cursor.refuseAny("for timestamp as of");
    if (!PLAN_HINTS.has(key)) unsupported(`The query hint ${text.toUpperCase()}`, span);
    skipOption(cursor);
  });
  cursor.expect(")");
}

/** Skips a new table's `WITH (DISTRIBUTION = …)`, which says only where its rows are kept. */
export function skipDistribution(cursor: Cursor): void {
  if (!cursor.take("with", "(")) return;
  if (!cursor.take("distribution", "=", "round_robin", ")"))
    unsupported("A table option other than DISTRIBUTION = ROUND_ROBIN", cursor.peek().span);
}

function skipOption(cursor: Cursor): void {
  for (let depth = 0; depth > 0 || !(cursor.at(",") || cursor.at(")")); cursor.next()) {
    if (cursor.peek().kind === "end") cursor.stuck(")");
    depth += Number(cursor.at("(")) - Number(cursor.at(")"));
  }
}
