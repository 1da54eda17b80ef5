import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ParameterValues, TableInfo } from "../../../shared/authoring/template.ts";
import { fillTemplate, parseSettings, suggestValues, tablesNamed } from "../../../shared/authoring/templates.ts";
import type { Language } from "../../../shared/document/kinds.ts";
import { nameRefusal } from "../../../shared/document/names.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { tableInfos } from "../../support/template-cases.ts";

const [PARCEL, DEPOT] = tableInfos("spark") as [TableInfo, TableInfo];
const parcel = { table: "Parcel.Parcel" };
const reading = { table: "Parcel.Reading" };
const link = { ...parcel, columns: ["DepotId"], parent: "Parcel.Depot", parentColumns: ["DepotId"] };

function fill(name: string, language: Language, values: ParameterValues, tables?: TableInfo[]) {
  return fillTemplate(name, language, values, tables ?? tableInfos(language === "tsql" ? "tsql" : "spark"));
}

describe("the text", () => {
  test("T-SQL", () => {
    const values = { ...parcel, column: "Status", values: ["Sent", "Held", "Sent"], filter: "[Weight] > 0" };
    expect(fill("accepted-values", "tsql", values)).toEqual({
      suggestedName: "Parcel.AcceptedStatus",
      suggestedDescription: 'In Parcel.Parcel, where [Weight] > 0, Status is "Sent" or "Held", and never NULL.',
      body: {
        imports: [],
        dependencies: null,
        code: `select [Id], [Status]
  from [Parcel].[Parcel]
 where ([Weight] > 0)
   and ([Status] not in ('Sent', 'Held')
        or [Status] is null);
`,
      },
    });
  });

  test("Spark SQL", () => {
    expect(fill("relationship", "spark", link).body.code).toBe(`select child.Id, child.DepotId
  from Parcel.Parcel as child
 where child.DepotId is not null
   and not exists (select 1
                     from Parcel.Depot as parent
                    where parent.DepotId = child.DepotId);
`);
  });

  test("Python", () => {
    const { code, imports } = fill("range", "python", { ...reading, column: "Amount", min: ".5" }).body;
    expect(imports).toEqual([
      "from decimal import Decimal",
      "from pyspark.sql import functions as F",
      "from Tables.Parcel__Reading import Parcel__Reading",
    ]);
    expect(code).toBe(`return (
    Parcel__Reading(self).dataframe()
    .where((F.col("Amount") < Decimal("0.5")) | F.col("Amount").isNull())
    .select("Id", "Amount")
)
`);
  });

  test("DAX", () => {
    const table: TableInfo = { ...PARCEL, kind: "ModelTable", name: "Driver's log" };
    const filled = fill("custom", "dax", { table: table.name, rule: "[Weight] > 0", filter: "[Id] > 1" }, [table]);
    expect(filled.body.code).toBe(`EVALUATE
FILTER(
    'Driver''s log',
    ([Id] > 1)
        && NOT ([Weight] > 0)
)
`);
  });

  test("Python asks for the audit columns when a condition reads one", () => {
    const { code } = fill("custom", "python", { ...parcel, rule: "row_update_datetime >= row_insert_datetime" }).body;
    expect(code).toContain("dataframe(row_audit_columns=True)");
  });

  test.each([
    [["1", "2.5"], "[Any] not in (1, 2.5)"],
    [["1", "007"], "[Any] not in ('1', '007')"],
  ])("a table of unknown columns takes %j on trust", (values, condition) => {
    const unknown = { ...PARCEL, columns: [], primaryKey: [] };
    const { code } = fill("accepted-values", "tsql", { ...parcel, column: "Any", values }, [unknown]).body;
    expect(code).toContain("select *");
    expect(code).toContain(condition);
  });
});

describe("dependencies", () => {
  test("leave out a physical shortcut, and keep what a condition reads", () => {
    const values = { ...link, filter: "Id in (select Id from Parcel.Leg)" };
    const { body } = fill("relationship", "spark", values, [PARCEL, { ...DEPOT, physical: true }]);
    expect(body.dependencies).toEqual(["Parcel.Parcel", "Parcel.Leg"]);
  });

  test("are listed for a schema that inference takes for a file format", () => {
    const { body } = fill("blank", "tsql", { table: "Csv.Import" }, [{ ...PARCEL, name: "Csv.Import" }]);
    expect(body.dependencies).toEqual(["Csv.Import"]);
  });
});

test("a proposed name is valid in every form, whatever the column is called", async () => {
  const names = fc.string({ unit: "grapheme", minLength: 1, maxLength: 200 }).filter((name) => name.trim() !== "");
  const languages = fc.constantFrom<Language>("tsql", "spark", "python");
  await fc.assert(
    fc.property(names, languages, (column, language) => {
      const { suggestedName } = fill("not-null", language, { ...parcel, column }, [{ ...PARCEL, columns: [] }]);
      expect(nameRefusal(suggestedName, language)).toBeNull();
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each<[string, Language, ParameterValues, string]>([
  ["nope", "tsql", {}, 'no template "nope"'],
  ["unique", "dax", {}, "no DAX form. Use one that has: custom, blank."],
  ["not-null", "tsql", parcel, "needs a value for Column (column)"],
  ["not-null", "tsql", { ...parcel, colum: "Id" }, 'no parameter "colum". It takes: table, column, filter.'],
  ["not-null", "tsql", { table: "parcel.parcel", column: "Id" }, "Did you mean Parcel.Parcel?"],
  ["not-null", "tsql", { ...parcel, column: "id" }, '(column): Parcel.Parcel has no column "id". Did you mean Id?'],
  ["not-null", "tsql", { ...parcel, column: ["Id", "Status"] }, "(column): it takes one value"],
  ["unique", "tsql", { ...parcel, columns: ["Id", "Id"] }, "(columns): Id is listed twice"],
  ["unique", "tsql", { ...parcel, columns: ["Id"], nulls: "maybe" }, "Choose from: allow, match, refuse."],
  ["range", "tsql", { ...parcel, column: "Weight" }, "(min): give it, a Maximum (max), or both"],
  ["range", "tsql", { ...parcel, column: "Weight", min: "abc" }, '(min): "abc" does not suit Weight'],
  ["range", "tsql", { ...parcel, column: "Weight", min: "10", max: "9" }, "10 is above the maximum"],
  ["range", "tsql", { ...parcel, column: "Status", max: "9" }, "10 sorts before 9"],
  ["range", "spark", { ...reading, column: "Amount", max: "1; select 2" }, "Give a number"],
  ["range", "spark", { ...reading, column: "Day", max: "2026-02-30" }, "Give a date"],
  ["range", "spark", { ...reading, column: "Day", max: "01/02/2026" }, "Give a date"],
  ["range", "spark", { ...reading, column: "At", max: "2026-02-01 24:00" }, "Give a date and time"],
  ["accepted-values", "spark", { ...parcel, column: "Id", values: ["1.5"] }, "Give a whole number"],
  ["accepted-values", "spark", { ...reading, column: "Paid", values: ["yes"] }, "Give true or false"],
  ["relationship", "tsql", { ...link, columns: ["Id", "DepotId"] }, "(parentColumns): give one for each"],
  ["custom", "tsql", { ...parcel, rule: "1 = 1) or (1 = 1" }, "(rule): it has a ) with no ("],
  ["custom", "tsql", { ...parcel, rule: "(Id > 1" }, "a ( is never closed"],
  ["custom", "tsql", { ...parcel, rule: "Status = 'a" }, "a ' is never closed"],
  ["custom", "tsql", { ...parcel, rule: "Id > 1 /* why" }, "a /* is never closed"],
  ["custom", "tsql", { ...parcel, rule: "Id > 1; select 1" }, "no semicolon"],
  ["custom", "tsql", { ...parcel, rule: "-- later" }, "holds no condition"],
  ["custom", "tsql", { ...parcel, rule: "Status = 'a\nb'" }, "must stay on one line"],
  ["custom", "tsql", { ...parcel, rule: "Status = 'C:\\'" }, "char(92)"],
  ["custom", "spark", { ...parcel, rule: "Id is distinct from Parcel.Weight" }, "Write (Parcel.Weight)"],
  ["custom", "python", { ...parcel, rule: "Id in (select Id from Parcel.Leg)" }, "Use Spark SQL"],
  ["custom", "dax", { ...parcel, rule: "[Id] > 0", nulls: "allow" }, "ISBLANK"],
])("%s in %s refuses %j", (name, language, values, message) => {
  expect(() => fill(name, language, values)).toThrow(Refusal);
  expect(() => fill(name, language, values)).toThrow(message);
});

test("Python refuses a View, which has no module", () => {
  expect(() => fill("blank", "python", parcel, [{ ...PARCEL, kind: "View", python: null }])).toThrow("Use Spark SQL");
});

describe("parseSettings", () => {
  test("splits only lists, and only at the first =", () => {
    const pairs = ["values=a, b\\, c,,d\\\\,e\\f", "values=g", "filter=Id in (1,2) and a=b"];
    expect(parseSettings("accepted-values", pairs)).toEqual({
      values: ["a", "b, c", "", "d\\", "e\\f", "g"],
      filter: "Id in (1,2) and a=b",
    });
  });

  test.each([
    [["column"], "KEY=VALUE"],
    [["size=1"], 'no parameter "size"'],
    [["column=a", "column=b"], "set twice"],
  ])("refuses %j", (pairs, message) => {
    expect(() => parseSettings("not-null", pairs)).toThrow(message);
  });
});

test("tablesNamed lists each chosen table once", () => {
  expect(tablesNamed("relationship", link)).toEqual(["Parcel.Parcel", "Parcel.Depot"]);
  expect(tablesNamed("relationship", { ...parcel, parent: parcel.table })).toEqual(["Parcel.Parcel"]);
  expect(tablesNamed("blank", { table: "" })).toEqual([]);
});

describe("suggestValues", () => {
  test("starts unique from the primary key, and keeps what is chosen", () => {
    expect(suggestValues("unique", parcel, [PARCEL])).toEqual({ ...parcel, columns: ["Id"], nulls: "allow" });
    expect(suggestValues("unique", { ...parcel, columns: ["Status"] }, [PARCEL]).columns).toEqual(["Status"]);
  });

  test("follows a declared foreign key", () => {
    const foreignKeys = [{ columns: ["Weight"], parent: "Warehouse/Ops/Parcel.Depot", parentColumns: ["DepotId"] }];
    const suggested = suggestValues("relationship", parcel, [{ ...PARCEL, foreignKeys }, DEPOT]);
    expect(suggested).toMatchObject({ ...link, columns: ["Weight"] });
  });

  test("or else a key of the same name, other than the table's own", () => {
    const tables = [
      ...tableInfos("spark").filter(({ name }) => name !== DEPOT.name),
      { ...DEPOT, primaryKey: ["depot_id"] },
    ];
    expect(suggestValues("relationship", parcel, tables)).toMatchObject({ ...link, parentColumns: ["depot_id"] });
  });
});
