import { DEPOT_TMDL, desktopProject } from "./check-power-bi.ts";
import type { Files } from "./check-project.ts";

/** A name, files to lay over the base project, and each error as its code and the text that it points at. */
export type Scenario = readonly [name: string, files: Files, ...errors: string[]];

const OPS = "Warehouse/Ops";
const LAND = "Lakehouse/Land";
const QUERY = "select 1 as a;";

export function sql(id: string, keys = "Description: Holds.", body = QUERY): string {
  return `/*\n${id}\n${keys}\n*/\n${body}\n`;
}

const header = (keys: string): Files => ({
  [`${OPS}/assumptions/Parcel.Rule.sql`]: sql("Assumption ID: Parcel.Rule", keys),
});
const sqlIn =
  (item: string) =>
  (body: string): Files => ({
    [`${item}/assumptions/Parcel.Rule.sql`]: sql("Assumption ID: Parcel.Rule", undefined, body),
  });
export const tsql = sqlIn(OPS);
export const spark = sqlIn(LAND);
const table = (keys: string, body = QUERY, kind = "Table"): Files => ({
  [`${OPS}/Parcel.New.sql`]: sql(`${kind} ID: Parcel.New`, `Description: New.\nLineage: Made up.\n${keys}`, body),
});
const CLASS = "class Parcel__Rule(Assumption):\n    def read(self):\n        return None\n";
const python = (code: string, keys = ""): Files => ({
  [`${LAND}/assumptions/Parcel__Rule.py`]: `"""\nAssumption ID: Parcel.Rule\nDescription: Holds.\n${keys}"""\n${code}`,
});
const folder = (keys: string): Files => ({
  [`${LAND}/Files/Parcel__Raw.py`]: `"""\nFolder ID: Parcel.Raw\nDescription: Raw.\nLineage: Feed.\n${keys}\n"""\nclass Parcel__Raw(Folder):\n    def read(self): pass\n`,
});
const lakeShortcuts = (code: string): Files => ({ [`${LAND}/shortcuts.py`]: `from weaver import Shortcut\n${code}\n` });
const viewShortcut = (section: string, target: string, name = "Land.Event"): Files => ({
  [`${OPS}/shortcuts.yml`]: `${section}:\n  ${OPS}/${name}: ${target}\n`,
});
const MODEL = { "PowerBI/Sales/Sales.tmdl": DEPOT_TMDL };
const DESKTOP = desktopProject("PowerBI/P", "M", "R");
const dax = (body: string, keys = "", model = "Sales"): Files => ({
  ...MODEL,
  [`PowerBI/Sales/assumptions/${model}/Parcel.Rule.dax`]: sql(
    "Assumption ID: Parcel.Rule",
    `Description: Holds.\n${keys}`,
    body,
  ),
});
const daxTest = (query: string): Files => ({
  ...MODEL,
  "PowerBI/Sales/tests/Sales/Parcel.Same.dax": sql(
    "Test ID: Parcel.Same",
    `Description: Same.\nExpected source: ${OPS}\nExpected SQL: ${query}`,
    "EVALUATE Depot",
  ),
});
const DEPOT_SHORTCUT = `Ops__Depot = Shortcut("table", "logical", "${OPS}/Parcel.Depot")`;
const LONG = "é".repeat(2001);

/** Run against Selvedge for the exact errors, and against Weaver for the verdict. */
export const SCENARIOS: readonly Scenario[] = [
  ["a readme among assumptions", { [`${OPS}/assumptions/README.md`]: "" }, "stray-file"],
  ["drafts and editor litter", { [`${OPS}/assumptions/_ignore/x.sql`]: "", [`${OPS}/assumptions/x.swp`]: "" }],
  ["an empty subfolder", { [`${OPS}/assumptions/old`]: null }, "nested-folder"],
  ["a filled subfolder", { [`${OPS}/tests/old`]: null, [`${OPS}/tests/old/A.B.sql`]: "" }, "nested-folder"],
  ["Tables in a Warehouse", { [`${OPS}/Tables`]: null }, "wrong-item-type"],
  ["unmarked files elsewhere", { "run.sql": QUERY, [`${LAND}/notes/a.sql`]: QUERY, [`${OPS}/README.md`]: "" }],
  ["a marked file in the root", { "A.B.sql": sql("Table ID: A.B") }, "misplaced-file Table ID:"],
  [
    "a mis-cased assumptions folder",
    { [`${OPS}/Assumptions/A.B.sql`]: sql("Assumption ID: A.B") },
    "misplaced-file Assumption ID:",
  ],
  ["a mis-cased item folder", { "lakehouse/X/schemas/A.yml": "Schema ID: A" }, "misplaced-file Schema ID:"],
  [
    "the older layout",
    { [`${LAND}/Parcel.Old.sql`]: sql("Table ID: Parcel.Old"), ...spark("select * from Parcel.Old;") },
    "misplaced-file Table ID:",
  ],
  ["a package file", { [`${LAND}/lib/__init__.py`]: "" }, "stray-file"],
  ["a retired file", { [`${OPS}/alias.yml`]: "" }, "retired-file"],
  ["a dotted item", { "Warehouse/A.B": null }, "invalid-name"],
  ["the catalogue's item", { "Warehouse/_weaver": null }, "reserved-name"],
  ["the reserved schema", { [`${OPS}/assumptions/_.Rule.sql`]: sql("Assumption ID: _.Rule") }, "reserved-name _.Rule"],
  [
    "a schema in another case",
    { [`${OPS}/assumptions/parcel.Rule.sql`]: sql("Assumption ID: parcel.Rule") },
    "schema-case parcel.Rule",
  ],
  [
    "a Lakehouse validation named as a Table",
    { [`${LAND}/assumptions/Parcel.Event.sql`]: sql("Assumption ID: Parcel.Event", undefined, "from Parcel.Event;") },
  ],
  ["a schema file with the wrong ID", { [`${OPS}/schemas/Sales.yml`]: "Schema ID: Sale" }, "id-mismatch Sale"],
  [
    "a programmable",
    { [`${OPS}/programmables/Parcel.Tidy.sql`]: "create or alter procedure [parcel].tidy as select 1" },
  ],
  ["a programmable with no procedure", { [`${OPS}/programmables/Parcel.Tidy.sql`]: QUERY }, "invalid-programmable"],

  [
    "several faults at once",
    header("Description: todo\nNote: x\nLoad mode: y"),
    "placeholder-text todo",
    "unknown-key Note",
    "retired-key Load mode",
  ],
  ["a boolean for a Description", header("Description: yes"), "invalid-value yes"],
  ["an oversized Description", header(`Description: ${LONG}`), `value-too-long ${LONG}`],
  ["a Description at the limit", header(`Description: ${LONG.slice(1)}`)],
  ["a doubled dollar", header("Description: Costs $$5.")],
  ["a reference to another item", header(`Description: $${LAND}/Tables/Parcel.Event`)],
  ["a reference without its area", header(`Description: $${LAND}/Parcel.Event`)],
  [
    "a reference with only an area",
    header("Description: $Tables/Parcel.Depot"),
    "invalid-reference $Tables/Parcel.Depot",
  ],
  ["a reference to itself", header("Description: $Parcel.Rule"), "reference-cycle $Parcel.Rule"],
  [
    "a reference to a column note",
    { ...table("Column notes:\n  Id: The key."), ...header("Description: $Parcel.New[Id]") },
  ],
  [
    "a reference to a column with no note",
    header("Description: $Parcel.Depot[Id]"),
    "unknown-reference $Parcel.Depot[Id]",
  ],
  [
    "a reference through a shortcut",
    { ...viewShortcut("logical", `${LAND}/Tables/Parcel.Event`), ...header("Description: $Land.Event") },
  ],
  [
    "a reference to a broken header",
    { [`${OPS}/Parcel.Depot.sql`]: QUERY, ...header("Description: $Parcel.Depot") },
    `header-missing ${QUERY}`,
  ],
  ["Dependencies with no value", header("Description: Holds.\nDependencies:")],
  ["a dependency on itself", header("Description: Holds.\nDependencies: [Parcel.Rule]"), "self-dependency Parcel.Rule"],

  [
    "a full Table",
    table(
      "Schema:\n  A: int\n  B: int\nPrimary key: A\nUnique keys: [B]\nNot null: [B]\nIdentity: Id\nIncremental: true\nForeign keys:\n  - B: Parcel.Depot[DepotId]",
      `${QUERY}\n${QUERY}`,
    ),
  ],
  ["an incremental Table with no key", table("Incremental: true")],
  ["a delete query with no key", table("", `${QUERY}\nselect 2 as a;`), "extra-result-query select 2 as a"],
  ["a key in a list", table("Primary key: [A]"), "invalid-value [A]"],
  ["a key outside Schema", table("Schema:\n  A: int\nPrimary key: a"), "unknown-column a"],
  ["a key that is also Not null", table("Primary key: A\nNot null: [A]"), "column-conflict A"],
  ["a managed column", table("Schema:\n  Row signature: int"), "reserved-column Row signature"],
  ["a missing parent", table("Foreign keys:\n  - A: Parcel.Gone[A]"), "unknown-reference Parcel.Gone[A]"],
  ["a Not null list at the limit", table(`Not null: [A, ${"B".repeat(997)}]`)],
  ["an oversized Not null list", table(`Not null: [A, ${"B".repeat(998)}]`), "value-too-long A"],
  [
    "an oversized parent key",
    table(`Foreign keys:\n  - A: Parcel.Depot[${LONG}]`),
    `value-too-long Parcel.Depot[${LONG}]`,
  ],
  ["an oversized column note", table(`Column notes:\n  A: ${LONG}`), `value-too-long ${LONG}`],
  ["a threshold over 100", table("Delete percentage threshold: 101"), "invalid-value 101"],
  ["a Delta key in a Warehouse", table("Delta minReaderVersion: 2"), "incompatible-key Delta minReaderVersion"],
  ["a View of two statements", table("", `${QUERY} select 2;`, "View"), "view-not-one-query select 2"],
  ["a View with common tables", table("", "with a as (select 1 as b) select b from a", "View")],
  ["a Table that reads itself", table("", "select 1 as a from Parcel.New"), "self-dependency Parcel.New"],
  ["a Folder", { ...folder('File key: "*.csv"'), ...python(`from Files.Parcel__Raw import Parcel__Raw\n${CLASS}`) }],
  ["a Folder that leaves its place", folder("File key: ../x"), "invalid-value ../x"],

  [
    "IS DISTINCT FROM",
    tsql("select 1 as a from Parcel.Depot d where 1 is distinct from d.Id"),
    "false-dependency d.Id",
  ],
  [
    "a FROM that runs on",
    tsql("select 1 as a into #t from Parcel.Depot\nselect t.a, t.b from #t t"),
    "false-dependency t.b",
  ],
  [
    "a keyword for a column",
    tsql("select d.Print from Parcel.Depot d"),
    "statement-after-result Print from Parcel.Depot d",
  ],
  ["GO", tsql("declare @a int\ngo\nselect 1 as a"), "go-separator go"],
  ["a query in parentheses", tsql("(select 1 as a)"), "missing-result-query (select 1 as a)"],
  ["the catalogue's tables", tsql("select 1 as a from _.Log")],
  ["a system view", tsql("select 1 as a from sys.objects"), "unknown-dependency sys.objects"],
  ["INSERT with SELECT", tsql("create table #t (a int)\ninsert into #t\nselect 1\nselect a from #t")],
  ["SHOW as setup", spark("show tables;\nvalues (1);")],

  [
    "each spelling of an import",
    python(
      `import Tables.Parcel__Scan as s\nfrom Tables import (Parcel__Event)\nfrom .Tables.Parcel__Scan import x\nfrom lib.a__b import c\n${CLASS}`,
    ),
  ],
  [
    "an import with no area",
    python(`from Parcel__Scan import Parcel__Scan\n${CLASS}`),
    "import-without-area Parcel__Scan",
  ],
  ["an import that a list overrides", python(`import Parcel__Scan\n${CLASS}`, "Dependencies: []\n")],
  [
    "an import inside a method",
    python(`${CLASS}        import Tables.Parcel__Gone\n`),
    "unknown-dependency Tables.Parcel__Gone",
  ],
  ["an import above the item", python(`from .. import x\n${CLASS}`), "import-outside-item .."],
  ["every shortcut imported", python(`from shortcuts import *\n${CLASS}`), "import-all-shortcuts *"],
  ["an undeclared shortcut", python(`from shortcuts import A__B\n${CLASS}`), "unknown-shortcut A__B"],
  ["an async read", python(CLASS.replace("def", "async def")), "method-async read"],
  ["a decorated class", python(`@final\n${CLASS}`)],
  ["a misnamed class", python(CLASS.replace("Rule", "Rul")), "class-name-mismatch Parcel__Rul"],
  ["uneven indentation", python(`${CLASS}          x = 1\n`), "python-syntax           "],
  ["an unindented block", python(`${CLASS}if True:\nx = 1\n`), "python-syntax if True:"],
  ["a Python 2 print", python(`${CLASS}print "x"\n`), 'python-syntax print "x"'],
  [
    "modern Python",
    python(
      `${CLASS}a = 1; b = \\\n  2\nmatch a:\n    case [x, *_] if (y := x):\n        print(f"{y!r:>{b}}")\n    # no more\n    case _: pass\n`,
    ),
  ],

  ["a logical shortcut", { ...lakeShortcuts(DEPOT_SHORTCUT), ...python(`from shortcuts import Ops__Depot\n${CLASS}`) }],
  [
    "a shortcut to nothing",
    lakeShortcuts(DEPOT_SHORTCUT.replace("l.Depot", "l.Depo")),
    `unknown-shortcut-target "${OPS}/Parcel.Depo"`,
  ],
  [
    "a computed target",
    { ...lakeShortcuts('Ops__Depot = Shortcut("table", "logical", target=T)'), ...spark("from Ops.Depot;") },
    "invalid-shortcut T",
  ],
  [
    "a schema shortcut over a used schema",
    {
      ...lakeShortcuts('Far = Shortcut("schema", "physical", "Lakehouse/X/dbo", "W")'),
      [`${LAND}/assumptions/Far.Rule.sql`]: sql("Assumption ID: Far.Rule"),
    },
    "schema-is-shortcut Far.Rule",
  ],
  [
    "a physical shortcut read from SQL",
    { ...viewShortcut("physical", "Lakehouse/X/dbo.Event"), ...tsql("select 1 as a from Land.Event") },
    "physical-dependency Land.Event",
  ],
  [
    "a physical view with an area",
    viewShortcut("physical", "Lakehouse/X/Tables/dbo.Event"),
    "invalid-shortcut Lakehouse/X/Tables/dbo.Event",
  ],
  [
    "a shortcut named as a Table",
    viewShortcut("logical", `${LAND}/Tables/Parcel.Event`, "Parcel.Depot"),
    `name-collision ${OPS}/Parcel.Depot`,
  ],
  ["an empty shortcuts file", { [`${OPS}/shortcuts.yml`]: "# none yet\n" }],

  ["a DAX Assumption", dax("// rows\nevaluate Depot")],
  ["DAX that is no query", dax("FILTER(Depot, TRUE)"), "dax-not-a-query FILTER"],
  ["DAX with Dependencies", dax("EVALUATE Depot", "Dependencies: [Parcel.Depot]"), "incompatible-key Parcel.Depot"],
  ["DAX for a model in another case", dax("EVALUATE Depot", "", "sales"), "unknown-model"],
  ["a DAX Test", daxTest("select DepotId from Parcel.Depot")],
  [
    "a DAX Test of a missing Table",
    daxTest("select 1 from Parcel.Gone"),
    "unknown-dependency select 1 from Parcel.Gone",
  ],
  ["a model in two projects", { ...MODEL, "PowerBI/Two/Sales.tmdl": "" }, "name-collision"],
  ["a project as Power BI Desktop saves it", DESKTOP],
  ["a standalone model with its report", desktopProject("SemanticModel/M", "M")],
  ["a standalone model that nothing defines", { "SemanticModel/M": null }, "power-bi-incomplete"],
  ["a report with no definition", { "PowerBI/P/R.Report/report.json": "{}" }, "power-bi-incomplete"],
  [
    "properties that are not JSON",
    { ...DESKTOP, "PowerBI/P/M.SemanticModel/definition.pbism": "{" },
    "power-bi-invalid",
  ],
  [
    "a .pbip of a missing report",
    { ...DESKTOP, "PowerBI/P/S.pbip": '{"artifacts":[{"report":{"path":"S.Report"}}]}' },
    "power-bi-invalid S.Report",
  ],
  [
    "a report of a missing model",
    { "PowerBI/P/R.Report/definition.pbir": '{"datasetReference":{"byPath":{"path":"../X"}}}' },
    "unknown-model ../X",
  ],
  ["a readme among annotations", { ...MODEL, "PowerBI/annotations/README.md": "" }, "stray-file"],

  ["Power BI projects that differ by case", { ...MODEL, "PowerBI/SALES/notes.md": "" }, "name-collision"],
  ["a schema shortcut called _", lakeShortcuts('_ = Shortcut("schema", "physical", "Lakehouse/X/dbo")')],
  [
    "a shortcut in the reserved schema",
    viewShortcut("physical", "Lakehouse/X/dbo.A", "_.Other"),
    `reserved-name ${OPS}/_.Other`,
  ],
  ["items that differ by case", { "Warehouse/ops": null }, "name-collision"],
  ["a broken helper that nothing imports", { [`${LAND}/lib/a.py`]: 'print "x"' }],
  [
    "a broken helper behind another",
    { [`${LAND}/lib/a.py`]: "from . import b", [`${LAND}/lib/b.py`]: 'print "x"', ...python(`import lib.a\n${CLASS}`) },
    'python-syntax print "x"',
  ],
  [
    "a table and a folder shortcut of one name",
    lakeShortcuts(`${DEPOT_SHORTCUT}\nOps__Depot = Shortcut("folder", "physical", "Lakehouse/X/Files/a")`),
    "name-collision Ops__Depot",
  ],
  [
    "a schema that fits with its area",
    lakeShortcuts(`${"a".repeat(121)}__B = Shortcut("table", "logical", "${OPS}/Parcel.Depot")`),
  ],
  [
    "a schema that fits only without its area",
    lakeShortcuts(`${"a".repeat(122)}__B = Shortcut("table", "logical", "${OPS}/Parcel.Depot")`),
    `value-too-long ${"a".repeat(122)}__B`,
  ],
  [
    "an oversized physical target",
    viewShortcut("physical", `Lakehouse/X/dbo.${"a".repeat(129)}`),
    `value-too-long Lakehouse/X/dbo.${"a".repeat(129)}`,
  ],
];
