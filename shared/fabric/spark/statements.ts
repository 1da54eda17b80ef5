import { statementsOf } from "../../document/scan/statements.ts";
import { findTableNames } from "../../document/scan/table-names.ts";
import { scanTokens } from "../../document/scan/tokens.ts";
import type { Body } from "../../preview/body.ts";
import type { SparkStatement } from "../../preview/spark-sql.ts";
import { quoteName } from "../../sql/quote.ts";
import { applyEdits } from "../../text.ts";

/** A Lakehouse by the display names that Spark knows it by. */
export interface LakehouseName {
  readonly workspaceName: string;
  readonly name: string;
}

/** A table's name for Spark on Fabric. Two parts are in `lakehouse`, and more say for themselves where they are. */
export function fullName(parts: readonly string[], lakehouse: LakehouseName): string {
  const full =
    parts.length === 2 ? [lakehouse.workspaceName, lakehouse.name, ...parts].map((part) => part.trim()) : parts;
  return full.map((part) => quoteName(part, "spark")).join(".");
}

/** A body's statements as Weaver installs them: each two-part name that its scan finds, even wrongly, is made full. */
export function boundStatements(
  { sql, offset }: Pick<Body, "sql" | "offset">,
  lakehouse: LakehouseName,
): SparkStatement[] {
  const tokens = scanTokens(sql);
  const names = findTableNames(sql, tokens)
    .filter(({ parts }) => parts.length === 2)
    .toSorted((a, b) => a.span.from - b.span.from);
  return statementsOf(tokens, "spark").map(({ from, to, isResult }) => {
    const edits = names
      .filter(({ span }) => from <= span.from && span.to <= to)
      .map(({ parts, span }) => ({ from: span.from - from, to: span.to - from, insert: fullName(parts, lakehouse) }));
    return {
      sql: applyEdits(sql.slice(from, to), edits),
      isResult,
      span: { from: from + offset, to: to + offset },
      edits,
    };
  });
}
