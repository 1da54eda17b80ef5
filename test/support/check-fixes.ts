import type { Fix } from "../../shared/document/fix.ts";
import { applyEdits } from "../../shared/text.ts";
import { desktopProject } from "./check-power-bi.ts";
import type { Files } from "./check-project.ts";
import { spark, sql, tsql } from "./check-scenarios.ts";

/** A name, files to lay over the base project that give one error, its code, and the title of the fix to apply. */
export type FixCase = readonly [name: string, files: Files, code: string, title: string];

const [OPS, LAND] = ["Warehouse/Ops", "Lakehouse/Land"];
const RULE = sql("Assumption ID: Parcel.Rule");
const TABLE = sql(
  "Table ID: Parcel.New",
  "Description: New.\nLineage: Made up.\nDependencies: []\nColumn notes:\n  Code: A code.",
);
const READS_NEW = "select 1 as a from Parcel.New;";
const IGNORE = "Move into _ignore/";
const header = (keys: string): Files => ({
  [`${OPS}/assumptions/Parcel.Rule.sql`]: sql("Assumption ID: Parcel.Rule", keys),
});
const listing = (names: string): Files => header(`Description: Holds.\nDependencies: [${names}]`);
const pythonRule = (imports: string, used = "None"): string =>
  `"""\nAssumption ID: Parcel.Rule\nDescription: Holds.\n"""\n${imports}\nclass Parcel__Rule(Assumption):\n    def read(self):\n        return ${used}\n`;
const python = (imports: string, used?: string): Files => ({
  [`${LAND}/assumptions/Parcel__Rule.py`]: pythonRule(imports, used),
});
const shortcut = (section: string, target: string): Files => ({
  [`${OPS}/shortcuts.yml`]: `${section}:\n  ${OPS}/Land.Event: ${target}\n`,
});

export const FIX_CASES: readonly FixCase[] = [
  [
    "the older layout",
    { [`${LAND}/Parcel.New.sql`]: TABLE, ...spark(READS_NEW) },
    "misplaced-file",
    `Move to ${LAND}/Tables/`,
  ],
  [
    "a mis-cased folder",
    { [`${OPS}/Assumptions/Parcel.Rule.sql`]: RULE },
    "misplaced-file",
    `Move to ${OPS}/assumptions/`,
  ],
  ["a document in the root", { "Parcel.Rule.sql": RULE }, "misplaced-file", IGNORE],
  [
    "Tables/ in a Warehouse",
    { [`${OPS}/Tables/Parcel.New.sql`]: TABLE, ...tsql(READS_NEW) },
    "wrong-item-type",
    `Move to ${OPS}/`,
  ],
  [
    "a subfolder",
    { [`${LAND}/Tables/old/Parcel.New.sql`]: TABLE, ...spark(READS_NEW) },
    "nested-folder",
    `Move to ${LAND}/Tables/`,
  ],
  ["a suffix in capitals", { [`${OPS}/assumptions/Parcel.Rule.SQL`]: RULE }, "stray-file", "Rename to Parcel.Rule.sql"],
  ["a .yaml schema", { [`${OPS}/schemas/New.yaml`]: "Schema ID: New" }, "stray-file", "Rename to New.yml"],
  [
    "SQL named as Python",
    { [`${OPS}/assumptions/Parcel__Rule.sql`]: RULE },
    "invalid-file-name",
    "Rename to Parcel.Rule.sql",
  ],
  [
    "Python named as SQL",
    { [`${LAND}/assumptions/Parcel.Rule.py`]: pythonRule("") },
    "invalid-file-name",
    "Rename to Parcel__Rule.py",
  ],
  ["a readme", { [`${OPS}/assumptions/README.md`]: "" }, "stray-file", IGNORE],
  ["lib/ in a Warehouse", { [`${OPS}/lib/dates.py`]: "" }, "wrong-item-type", IGNORE],
  [
    "a query beside a model",
    { ...desktopProject("PowerBI/P", "M"), "PowerBI/P/M.SemanticModel/DAXQueries/Query 1.dax": "" },
    "stray-file",
    IGNORE,
  ],
  ["a name's case in SQL", tsql("select 1 as a from [parcel] . [DEPOT]"), "dependency-case", "Change to Parcel.Depot"],
  ["a name's case in the list", listing("Parcel.depot"), "dependency-case", "Change to Parcel.Depot"],
  [
    "a name listed in two cases",
    listing("Parcel.Depot, Parcel.depot"),
    "dependency-case",
    "Remove Parcel.depot from Dependencies",
  ],
  [
    "an import's case",
    python("from Tables.Parcel__scan import Parcel__scan", "Parcel__scan(self)"),
    "dependency-case",
    "Change to Parcel__Scan",
  ],
  ["a slip in SQL", spark("select 1 from Parcel.Evnt;"), "unknown-dependency", "Change to Parcel.Event"],
  [
    "a system view",
    tsql("select 1 as a from sys.objects, Parcel.Depot"),
    "unknown-dependency",
    "List Dependencies without sys.objects",
  ],
  [
    "a physical shortcut",
    { ...shortcut("physical", "Lakehouse/X/dbo.Event"), ...tsql("select 1 as a from Land.Event") },
    "physical-dependency",
    "List Dependencies without Land.Event",
  ],
  [
    "a listed validation",
    { [`${OPS}/assumptions/Other.Rule.sql`]: sql("Assumption ID: Other.Rule"), ...listing("Other.Rule") },
    "dependency-on-validation",
    "Remove Other.Rule from Dependencies",
  ],
  [
    "a Table that reads itself",
    { [`${OPS}/Parcel.New.sql`]: sql("Table ID: Parcel.New", "Description: A.\nLineage: B.", READS_NEW) },
    "self-dependency",
    "List Dependencies without Parcel.New",
  ],
  [
    "IS DISTINCT FROM",
    tsql("select 1 as a from Parcel.Depot d where 1 is distinct from d.Id"),
    "false-dependency",
    "Put it in parentheses",
  ],
  [
    "a FROM that runs on",
    tsql("select 1 as a into #t from Parcel.Depot -- all\nselect (select 1) as c, t.a from #t t"),
    "false-dependency",
    "Add the missing semicolon",
  ],
  [
    "a from-import with no area",
    python("from Parcel__Scan import Parcel__Scan"),
    "import-without-area",
    "Import it from Tables",
  ],
  ["an import with no area", python("import Parcel__Scan as scan"), "import-without-area", "Import it from Tables"],
  ["a reference's case", header("Description: $parcel.depot"), "unknown-reference", "Change to Parcel.Depot"],
  [
    "a slip in a column",
    { [`${OPS}/Parcel.New.sql`]: TABLE, ...header("Description: $Parcel.New[Cod]") },
    "unknown-reference",
    "Change to Code",
  ],
  [
    "a target with no area",
    shortcut("logical", `${LAND}/Parcel.Event`),
    "unknown-shortcut-target",
    `Change to ${LAND}/Tables/Parcel.Event`,
  ],
  [
    "a slip in a shortcut's name",
    {
      [`${LAND}/shortcuts.py`]: `Ops__Depot = Shortcut("table", "logical", "${OPS}/Parcel.Depot")\n`,
      ...python("from shortcuts import Ops__Depo"),
    },
    "unknown-shortcut",
    "Change to Ops__Depot",
  ],
];

/** The files after a fix is applied to one of them. */
export function withFix(files: Files, path: string, fix: Fix): Files {
  const { [path]: text = "", ...others } = files;
  return fix.kind === "move" ? { ...others, [fix.to]: text } : { ...files, [path]: applyEdits(text ?? "", fix.edits) };
}
