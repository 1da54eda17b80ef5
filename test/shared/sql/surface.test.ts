import { format } from "prettier";
import { expect, test } from "vitest";
import type { TableFunctions } from "../../../shared/sql/bind/table-function.ts";
import type { Dialect, FunctionEntry } from "../../../shared/sql/dialect.ts";
import { spark } from "../../../shared/sql/spark/dialect.ts";
import { sparkTableFunctions } from "../../../shared/sql/spark/table-functions.ts";
import { tsql } from "../../../shared/sql/tsql/dialect.ts";
import { tsqlTableFunctions } from "../../../shared/sql/tsql/table-functions.ts";

const HEADINGS: Record<FunctionEntry["kind"], string> = {
  scalar: "Scalar",
  aggregate: "Aggregate",
  ranking: "Window",
  analytic: "Window",
};

function signature(name: string, { arity: [least, most] }: Pick<FunctionEntry, "arity">) {
  const count = most === least ? `${least}` : most === Infinity ? `${least}+` : `${least}–${most}`;
  return `\`${name}\` (${count})`;
}

function section(title: string, { functions }: Dialect, tableFunctions: TableFunctions) {
  const entries = [...functions].toSorted(([a], [b]) => (a < b ? -1 : 1));
  const lists = [...new Set(Object.values(HEADINGS))].map((heading) => {
    const names = entries.filter(([, { kind }]) => HEADINGS[kind] === heading).map((entry) => signature(...entry));
    return `**${heading}:** ${names.join(", ")}`;
  });
  const tables = [...tableFunctions].map((entry) => signature(...entry)).toSorted();
  return [`## ${title}`, ...lists, `**Table:** ${tables.join(", ")}`].join("\n\n");
}

test("docs/functions.md lists what is in the tables", async () => {
  const page = [
    "# Functions that preview offline",
    "Generated from the compiler's tables by `npx vitest run test/shared/sql/surface -u`. The number is how many " +
      "arguments Selvedge takes. A function may still refuse, by name, a form or a value that it cannot match. " +
      "[SQL](sql.md) has the syntax.",
    section("Spark SQL", spark, sparkTableFunctions),
    section("T-SQL", tsql, tsqlTableFunctions),
  ].join("\n\n");
  const text = await format(page, { parser: "markdown", proseWrap: "always", printWidth: 120 });
  await expect(text).toMatchFileSnapshot("../../../docs/functions.md");
});
