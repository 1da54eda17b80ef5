import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { boundStatements } from "../../shared/fabric/spark/statements.ts";
import { describeWithWeaver, runPython } from "../support/python.ts";

const LAKEHOUSE = { workspaceName: "Parcels `Dev`. $&", name: "Landing_Dev" };

const AWKWARD = [
  "select * from S.A, S . B b, `S x`.`C``d` join [S].[E] using (k);",
  'select * from "S"."A" join ` S `.` B ` on true;',
  "select * from L.S.A join W.L.S.B on true join one on true join a.b.c.d.e on true;",
  "select * from delta.`Tables/x` join S.Fn(1) on true join S.T (x) on true;",
  "select * from S.A a where a.x is distinct from a.y and a.z is not distinct from (a.y);",
  "select extract(year from a.d), trim(both 'x' from a.s), 'from S.Text' from S.A a -- from S.Comment\n;",
  "select * from (S.A join S.B on true) where x in (select x from S.C, S.D);",
  "table S.A;",
  "select * from global_temp.v lateral view explode(a.b) t as c, S.B;",
  "/* first */ create temp view v as select '😀;' from S.A; -- next\n;; insert into S.B select * from v; select 1;",
  "insert overwrite S.A select 1; insert into table S.A select 1; update S.A set x = 1; delete from S.A; select 1;",
  "merge into S.A a using S.B b on a.k = b.k when matched then update set a.x = b.x; from S.A select *;",
  "select * from S.Zürich join S./* gap */B on true join S.2020 on true;",
];

function casesIn(file: string): string[] {
  const cases: { sql: string }[] = JSON.parse(
    readFileSync(join(import.meta.dirname, "../fixtures/cases", file), "utf8"),
  );
  return cases.map(({ sql }) => sql);
}

describeWithWeaver("Spark SQL for Fabric", () => {
  test("is split and bound to its Lakehouse as Weaver does it", async () => {
    const bodies = [...AWKWARD, ...casesIn("spark.json"), ...casesIn("spark-further.json")];
    const script = join(import.meta.dirname, "bind-names.py");
    const theirs = await runPython(script, [LAKEHOUSE.workspaceName, LAKEHOUSE.name], JSON.stringify(bodies));
    const ours = bodies.map((sql) => boundStatements({ sql, offset: 0 }, LAKEHOUSE).map((statement) => statement.sql));
    expect(ours).toEqual(JSON.parse(theirs));
  });
});
