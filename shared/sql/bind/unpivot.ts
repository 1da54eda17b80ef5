import { text, type Value } from "../emit/value.ts";
import { fail, type Span } from "../failure.ts";
import type { Unpivot } from "../syntax/tree.ts";
import { TEXT, typeName, type SqlType } from "../types.ts";
import { bindValue } from "./expression.ts";
import { keepingQualifiers, unreadColumns } from "./pivot.ts";
import { derive, type BoundSource } from "./relation.ts";
import { readColumn, type Scope } from "./scope.ts";
import { expandRows, listedRows } from "./table-function.ts";

const SYSNAME: SqlType = { kind: "text", length: 128, national: true };

/** Binds an UNPIVOT: each row of `input` becomes one for each case. */
export function bindUnpivot(unpivot: Unpivot, input: BoundSource, scope: Scope): BoundSource {
  const { dialect, freshName } = scope.binder;
  const { span } = unpivot;
  const strict = dialect.rules.has("strictClauses");
  const rows: Scope = { ...scope, columns: input.columns, outer: undefined, place: "UNPIVOT" };
  const cases = unpivot.cases.map(({ columns, alias }) => {
    if (columns.length !== unpivot.values.length)
      fail(`Each case of this UNPIVOT needs ${unpivot.values.length} columns.`, span);
    const label = alias?.text ?? columns.map(({ parts }) => parts.at(-1)).join("_");
    return { label, values: columns.map((column) => bindValue(column, rows)) };
  });
  const valueColumns = unpivot.values.map(({ text: name }, index) => {
    const values = cases.flatMap((row) => row.values.slice(index, index + 1));
    return { name, type: sharedType(values, span, scope) };
  });
  const generated = listedRows(
    [{ name: unpivot.label.text, type: strict ? SYSNAME : TEXT }, ...valueColumns],
    cases.map(({ label, values }) => [
      text(label),
      ...values.map((value, index) => dialect.cast(value, valueColumns[index]?.type ?? value.type).sql),
    ]),
  );
  const made = generated.columns.map(({ name, type }) => ({ name, type, sql: freshName() }));
  const others = unreadColumns(
    unpivot.cases.flatMap(({ columns }) => columns),
    rows,
  );
  const kept = others.map((column) => ({ ...readColumn(column, rows, span), name: column.name }));
  // T-SQL puts the value before its label, and Spark after.
  const columns = [...kept, ...(strict ? made.toReversed() : made)];
  const from = expandRows(
    ` FROM ${input.sql}`,
    generated,
    made.map(({ sql }) => sql),
    freshName(),
  );
  const present = made.slice(1).map(({ sql }) => `${sql} IS NOT NULL`);
  const where = unpivot.keepsNulls ? "" : ` WHERE ${present.join(" OR ")}`;
  const sql = `SELECT ${columns.map((column) => column.sql).join(", ")} FROM ${from}${where}`;
  return keepingQualifiers(derive(sql, columns, unpivot, scope), unpivot.alias ? [] : others);
}

/** T-SQL needs one type exactly. Spark widens, but does not turn other types into text. */
function sharedType(values: Value[], span: Span, { binder: { dialect } }: Scope): SqlType {
  const types = values.map(({ type }) => type).filter(({ kind }) => kind !== "null");
  const names = new Set(types.map((type) => typeName(type, dialect.name)));
  const mixesText = new Set(types.map(({ kind }) => kind === "text")).size > 1;
  if (dialect.rules.has("strictClauses") ? names.size > 1 : mixesText)
    fail(`UNPIVOT needs columns of one type, and these are ${[...names].join(" and ")}. CAST them first.`, span);
  return dialect.commonType(values, span);
}
