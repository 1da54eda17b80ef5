import { choose, raise, raiseUnsupported } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { contains, type Cte, type QueryBody, type Select, type Source } from "../syntax/tree.ts";
import { queryOf } from "../syntax/source.ts";
import { storageType, typeName } from "../types.ts";
import { hasAggregate } from "./call.ts";
import { renamed } from "./relation.ts";
import type { BoundQuery, Relation, Scope } from "./scope.ts";

/** Spark's `spark.sql.cteRecursionRowLimit`. */
const MOST_ROWS = 1_000_000;

/**
 * Binds a Spark CTE of the form `anchor UNION ALL step`, where the step's FROM names the CTE. Gives nothing for any
 * other. In `scope` the CTE's own name is still refused.
 */
export function bindRecursion(cte: Cte, scope: Scope, isLimited: boolean): BoundQuery | undefined {
  const { dialect, freshName, bindQuery } = scope.binder;
  const { body, ctes, order, limit, span } = cte.query;
  const key = dialect.foldName(cte.name.text);
  if (cte.mostLevels === undefined || body.kind !== "set" || body.operator !== "UNION") return undefined;
  const step = bare(body.right);
  if (step.kind !== "select" || !step.from || !keepsRowsOf(step.from, key, scope)) return undefined;
  if (!body.all) fail("A recursive CTE needs UNION ALL, not UNION.", body.span);
  if (ctes.length > 0 || order.length > 0 || limit || !isRowByRow(step, scope))
    unsupported("A recursive CTE that sorts, limits, aggregates or has its own WITH", span);

  const anchor = bindQuery(queryOf(body.left), scope);
  const [working, level] = [freshName(), freshName()];
  const names = anchor.columns.map(({ sql }) => sql).join(", ");
  const own: Relation = {
    columns: renamed(anchor.columns, cte, span, scope),
    source: `(SELECT ${names} FROM ${working})`,
  };
  const next = bindQuery(queryOf(step), { ...scope, ctes: new Map(scope.ctes).set(key, own) });
  if (next.sql.split(own.source).length > 2) unsupported("A recursive CTE that reads itself twice", step.span);
  if (next.columns.length !== anchor.columns.length)
    fail("The two sides of UNION must have the same number of columns.", body.span);
  const cells = next.columns.map((column, index) => {
    const wanted = anchor.columns[index]?.type ?? column.type;
    const value = { ...column, span: step.span };
    const type = dialect.commonType([{ ...value, type: wanted }, value], step.span);
    if (storageType(type) !== storageType(wanted))
      fail(
        `Column ${index + 1} starts as ${typeName(wanted, dialect.name)} and grows to ${typeName(type, dialect.name)}. CAST it in the first SELECT.`,
        step.span,
      );
    return dialect.cast(value, wanted).sql;
  });
  // A LIMIT outside can end the recursion early on Spark, so then too many levels may be no error.
  const tooDeep = isLimited
    ? raiseUnsupported("A recursion that only LIMIT ends", span)
    : raise(`${cte.name.text} recurses more than ${cte.mostLevels} levels deep. Does its data hold a cycle?`, span);
  const deeper = choose([[`${level} >= ${cte.mostLevels}`, tooDeep]], `${level} + 1`);
  const steps = `SELECT ${cells.join(", ")}, ${deeper} FROM (${next.sql}), (SELECT max(${level}) AS ${level} FROM ${working})`;
  const recursion = `${working}(${names}, ${level}) AS (SELECT ${names}, 1 FROM (${anchor.sql}) UNION ALL ${steps})`;
  const tooMany = raiseUnsupported("A recursive CTE of more than a million rows", span);
  const fits = choose([[`(SELECT count(*) FROM ${working}) > ${MOST_ROWS}`, tooMany]], "true");
  return { sql: `WITH RECURSIVE ${recursion} SELECT ${names} FROM ${working} WHERE ${fits}`, columns: anchor.columns };
}

/** A body without the parentheses around it. */
function bare(body: QueryBody): QueryBody {
  const isPlain =
    body.kind === "query" && body.ctes.length === 0 && body.order.length === 0 && !body.limit && !body.offset;
  return isPlain ? bare(body.body) : body;
}

/** Whether the relation `key` stands in `source` where Spark allows recursion: on no side that a join fills with NULLs. */
function keepsRowsOf(source: Source, key: string, scope: Scope): boolean {
  if (source.kind === "table") return scope.binder.dialect.foldName(source.parts.join(".")) === key;
  if (source.kind !== "join" || source.type === "FULL") return false;
  return (
    (source.type !== "RIGHT" && keepsRowsOf(source.left, key, scope)) ||
    (["INNER", "CROSS", "RIGHT"].includes(source.type) && keepsRowsOf(source.right, key, scope))
  );
}

function isRowByRow({ distinct, groupBy, having, items }: Select, { binder: { dialect } }: Scope): boolean {
  const values = items.flatMap((item) => (item.kind === "value" ? [item.value] : []));
  const spansRows = values.some(
    (value) =>
      hasAggregate(value, dialect) || contains(value, (node) => node.kind === "call" && node.over !== undefined),
  );
  return !distinct && !groupBy && !having && !spansRows;
}
