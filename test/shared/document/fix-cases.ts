/** A file with one problem, the title of one of its fixes, and text that the fixed file holds or is moved to. */
export interface FixCase {
  readonly code: string;
  readonly title: string;
  readonly path: string;
  readonly text: string;
  readonly result: string;
}

type File = Pick<FixCase, "path" | "text">;

const ID = "Assumption ID: Parcel.Rule";
const HEADER = `${ID}\nDescription: Holds.`;
const BUILT = "Description: New.\nLineage: Made up.";
const QUERY = "select 1 as a;";
const CLASS = "class Parcel__Rule(Assumption):\n    def read(self):\n        return None\n";

const sql = (path: string, header: string, body: string): File => ({ path, text: `/*\n${header}\n*/\n${body}\n` });
const rule = (header: string, body = QUERY): File => sql("Warehouse/Ops/assumptions/Parcel.Rule.sql", header, body);
const keys = (lines: string): File => rule(`${HEADER}\n${lines}`);
const tsql = (body: string): File => rule(HEADER, body);
const spark = (body: string): File => sql("Lakehouse/Land/assumptions/Parcel.Rule.sql", HEADER, body);
const table = (lines: string): File =>
  sql("Warehouse/Ops/Parcel.New.sql", `Table ID: Parcel.New\n${BUILT}\n${lines}`, QUERY);
const view = (body: string, folder = "Warehouse/Ops"): File =>
  sql(`${folder}/Parcel.New.sql`, `View ID: Parcel.New\n${BUILT}\nDependencies: []`, body);
const python = (code: string, header = HEADER): File => ({
  path: "Lakehouse/Land/assumptions/Parcel__Rule.py",
  text: `"""\n${header}\n"""\n${code}`,
});
const CONFLICT = `${ID}\n<<<<<<< HEAD\nDescription: Ours.\n||||||| base\nDescription: Old.\n=======\nDescription: Theirs.\n>>>>>>> main`;
const QUOTE_VALUE = "Put the value in quotes";
const DOUBLE_DOLLAR = "Write $$ for a dollar sign";

const CASES: readonly (readonly [code: string, title: string, file: File, result: string])[] = [
  ["id-mismatch", "Change to Parcel.Rule", rule(HEADER.replace("Rule", "rule")), ID],
  ["id-mismatch", "Change to Parcel.Rule", python(CLASS, HEADER.replace("Rule", "Old")), ID],
  [
    "id-mismatch",
    "Rename the file to Parcel.Old.sql",
    rule(HEADER.replace("Rule", "Old")),
    "assumptions/Parcel.Old.sql",
  ],
  ["invalid-id", "Change to Parcel.Rule", rule(HEADER.replace("Parcel.", "")), ID],
  ["repeated-id", "Remove Test ID", keys("Test ID: Parcel.Rule"), "Holds.\n*/"],
  ["unknown-key", "Change to Revision notes", keys("Revision Notes:\n  - 2026-01-02 Made."), "Revision notes:"],
  ["unknown-key", "Change to Description", rule(HEADER.replace("Description", "Descripton")), HEADER],
  ["unknown-key", "Change to Assumption ID", rule(HEADER.replace("ID", "Id")), HEADER],
  [
    "unknown-key",
    "Change to View ID",
    sql("Warehouse/Ops/Parcel.New.sql", `View id: Parcel.New\n${BUILT}`, QUERY),
    "View ID",
  ],
  ["unknown-key", "Change to Primary key", table("Primary Key: Id\nComparison columns: Day"), "Primary key: Id"],
  [
    "unknown-key",
    "Change to Schema ID",
    { path: "Warehouse/Ops/schemas/New.yml", text: "Schema Id: New\n" },
    "ID: New",
  ],
  ["wrong-folder", "Change to Assumption ID", rule(HEADER.replace("Assumption", "Test")), ID],
  [
    "wrong-folder",
    "Move to Warehouse/Ops/assumptions/",
    sql("Warehouse/Ops/Parcel.Rule.sql", HEADER, QUERY),
    "assumptions/Parcel.Rule.sql",
  ],
  ["wrong-folder", "Move to Lakehouse/Land/Tables/", view(QUERY, "Lakehouse/Land/tests"), "Tables/Parcel.New.sql"],
  ["yaml-syntax", "Add a space after the colon", rule(HEADER.replaceAll("ID: ", "ID:")), HEADER],
  ["yaml-syntax", "Add the colon", rule(HEADER.replace("Description:", "Description")), HEADER],
  ["yaml-syntax", "Indent the line", python(CLASS, `${HEADER}\nAnd so\non.`), "Holds.\n  And so\n  on."],
  [
    "unknown-key",
    "Change to Dependencies",
    rule(`${HEADER}\ndependencies: []`, "select name from sys.objects;"),
    "Dependencies: []",
  ],
  [
    "unknown-key",
    "Change to Incremental",
    sql(
      "Warehouse/Ops/Parcel.New.sql",
      `Table ID: Parcel.New\n${BUILT}\nPrimary key: a\nincremental: true`,
      `${QUERY}\n${QUERY}`,
    ),
    "Incremental: true",
  ],
  [
    "missing-result-query",
    "Add a semicolon before SELECT",
    tsql("declare @t table (a int)\ninsert into @t values (1)\nselect a from @t"),
    "(1);\nselect",
  ],
  ["unknown-key", "Change to Notes", keys("Note: A."), "Notes: A."],
  ["unknown-key", "Remove Owner", keys("Owner: |\n  Ann\n  Bo\nNotes: A."), "Holds.\nNotes"],
  ["incompatible-key", "Remove Primary key", keys("Primary key: Id # Why."), "Holds.\n*/"],
  ["incompatible-key", "Remove Schema", python(CLASS, `${HEADER}\nSchema:\n  Id: int\n  Day: date`), 'Holds.\n"""'],
  ["retired-key", "Remove Load mode", table("Load mode: full"), "Made up.\n*/"],
  ["blank-dependencies", "Remove Dependencies", keys("Dependencies:"), "Holds.\n*/"],
  ["unknown-column", "Change to Day", table("Schema: {Id: int, Day: date}\nPrimary key: Id, day"), "key: Id, Day"],
  ["unknown-column", "Change to Cost ($)", table("Schema:\n  Cost ($): int\nNot null: [cost ($)]"), "[Cost ($)]"],
  ["invalid-value", "Put it in quotes", keys("Notes: yes"), 'Notes: "yes"'],
  ["invalid-value", "Put it in quotes", table("Schema:\n  No: int"), '"No": int'],
  ["stray-dollar", DOUBLE_DOLLAR, rule(`${ID}\nDescription: >\n  From $5\n  to $$9.`), "$$5\n  to $$9."],
  ["invalid-reference", DOUBLE_DOLLAR, rule(`${ID}\nDescription: $5 each`), "$$5 each"],
  ["yaml-syntax", QUOTE_VALUE, keys("Notes: Rule: it's so"), `Notes: "Rule: it's so"`],
  ["yaml-syntax", QUOTE_VALUE, python(CLASS, `${HEADER}\nNotes: Rule: "it's" so`), `'Rule: "it''s" so'`],
  ["yaml-alias", QUOTE_VALUE, keys("Notes: *.csv"), 'Notes: "*.csv"'],
  [
    "yaml-tab",
    "Replace the header's tabs with spaces",
    keys("Dependencies:\n\t- Parcel.Depot\n\t- Parcel.Parcel"),
    "\n  - Parcel.P",
  ],
  ["merge-conflict", "Keep the upper side", rule(CONFLICT), `${ID}\nDescription: Ours.\n*/`],
  ["merge-conflict", "Keep the lower side", python(CLASS, CONFLICT), `${ID}\nDescription: Theirs.\n"""`],
  ["missing-semicolon", "Add the semicolon", spark("select 1 -- Why."), "select 1; -- Why."],
  ["go-separator", "Remove GO", tsql("declare @n int -- Why.\nGO\nselect 1"), "int; -- Why.\nselect"],
  ["go-separator", "Change to [go]", tsql("select 1 as go"), "as [go]"],
  ["statement-after-result", "Change to [Print]", tsql("select d.Print from Parcel.Depot d"), "d.[Print] from"],
  [
    "missing-result-query",
    "Add a semicolon before WITH",
    tsql("declare @n int\nwith c as (select 1 a)\nselect a from c"),
    "int;\nwith",
  ],
  ["extra-result-query", "Change to SET", tsql(`declare @n int;\nselect @n = 1;\n${QUERY}`), "set @n = 1;"],
  [
    "extra-result-query",
    "Change to SET",
    tsql(`SELECT @n = count(*) FROM Parcel.Depot\n${QUERY}`),
    "SET @n = (SELECT count(*) FROM Parcel.Depot)\n",
  ],
  ["view-not-one-query", "Remove the semicolon", view(";with c as (select 1 a) select a from c"), "\nwith"],
  ["view-not-one-query", "Remove GO", view(`${QUERY}\nGO`), QUERY],
  [
    "view-not-one-query",
    "Change to [final]",
    view("with final as (select 1 a) select a from final"),
    "with [final] as",
  ],
  [
    "view-not-one-query",
    "Change to `source`",
    view("with source as (select 1 a) select a from source", "Lakehouse/Land/Tables"),
    "with `source` as",
  ],
  [
    "class-name-mismatch",
    "Rename the class to Parcel__Rule",
    python(`${CLASS}Check = Parcel__Rule\n`.replaceAll("Rule", "Old")),
    "= Parcel__Rule",
  ],
  ["method-async", "Remove async", python(CLASS.replace("def", "async def")), "    def read"],
];

/** Each case as it is written, and again as Windows saves it. */
export const FIX_CASES: readonly FixCase[] = CASES.flatMap(([code, title, { path, text }, result]) => [
  { code, title, path, text, result },
  { code, title, path, text: `\uFEFF${text.replaceAll("\n", "\r\n")}`, result: result.replaceAll("\n", "\r\n") },
]);
