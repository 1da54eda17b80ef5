import { choose, raiseUnsupported } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import type { Source, StatementOf } from "../syntax/tree.ts";
import { BIGINT } from "../types.ts";
import { bindCondition, bindValue } from "./expression.ts";
import { columnsUnder, type Keep, type Scope } from "./scope.ts";
import { bindSource } from "./source.ts";
import { findTemporary, namedColumns, storeInColumn } from "./temporaries.ts";

type Table = Extract<Source, { kind: "table" }>;

/** No author can write this name. */
const ROW_ID = { name: "\0", type: BIGINT };

/** Runs an UPDATE, a DELETE or a TRUNCATE of a #temp table: the rows that it does not find, and any that it updates. */
export function bindChange(statement: StatementOf<"change">, scope: Scope, keep: Keep): void {
  const { binder } = scope;
  const { assignments, where, span } = statement;
  const { target, from } = findTarget(statement, scope);
  const name = target.parts.join(".");
  if (!name.startsWith("#")) unsupported("Changing a table that is not a #temporary one", target.span);
  const table = findTemporary({ text: name, span: target.span }, binder);
  const numbered = { columns: [...table.columns, ROW_ID], source: `(SELECT *, rowid FROM ${table.source})` };
  const source = bindSource(from, { ...scope, ctes: new Map([[binder.dialect.foldName(name), numbered]]) });
  const rows: Scope = { ...scope, columns: source.columns };
  const current = columnsUnder([target.alias?.name.text ?? name], rows).map(({ sql }) => sql);
  const condition = where ? bindCondition(where, { ...rows, place: "WHERE" }).sql : "true";
  const found = `FROM ${source.sql} WHERE ${current.at(-1)} IS NOT NULL AND ${condition}`;
  const untouched = `SELECT * FROM ${table.source} WHERE rowid NOT IN (SELECT ${current.at(-1)} ${found})`;
  if (!assignments) {
    table.source = keep(untouched);
    return;
  }
  const assigned = namedColumns(
    assignments.map(({ column }) => column),
    table,
    binder,
  );
  const cells = table.columns.map((column, index) => {
    const node = assignments[assigned.indexOf(column)]?.value;
    return node ? storeInColumn(bindValue(node, { ...rows, place: "SET" }), column, table, binder) : current[index];
  });
  // Where a join offers a row several new values, T-SQL takes any one of them.
  const unclear = raiseUnsupported("An UPDATE that finds several values for one row", span);
  const once = choose([["count(*) OVER (PARTITION BY id) > 1", unclear]], "true");
  const updated = `SELECT * EXCLUDE (id) FROM (SELECT DISTINCT ${current.at(-1)} AS id, ${cells.join(", ")} ${found}) QUALIFY ${once}`;
  table.source = keep(`${untouched} UNION ALL ${updated}`);
}

/** The target is the table of FROM that has its name as an alias or as its own, or else one more table. */
function findTarget(
  { target: { text, span }, from }: StatementOf<"change">,
  scope: Scope,
): { target: Table; from: Source } {
  const { foldName } = scope.binder.dialect;
  const own: Table = { kind: "table", parts: [text], span };
  if (!from) return { target: own, from: own };
  const tables = tablesOf(from);
  const called = (name: string): boolean => foldName(name) === foldName(text);
  const exposed = tables.filter(({ alias, parts }) => called(alias?.name.text ?? parts.join(".")));
  const [target, rival] = exposed.length > 0 ? exposed : tables.filter(({ parts }) => called(parts.join(".")));
  if (rival) unsupported("Changing a table that FROM names twice", span);
  if (target) return { target, from };
  return { target: own, from: { kind: "join", type: "CROSS", left: own, right: from, span } };
}

function tablesOf(source: Source): Table[] {
  if (source.kind === "join") return [...tablesOf(source.left), ...tablesOf(source.right)];
  return source.kind === "table" ? [source] : [];
}
