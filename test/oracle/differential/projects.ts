import type { Files } from "../../support/check-project.ts";

const OPS = "Warehouse/Ops";
const LAND = "Lakehouse/Land";
const BUILT = "Description: One row each.\nLineage: The scanner feed.";

const sql = (header: string, body: string): string => `/*\n${header}\n*/\n${body}\n`;

function python(kind: string, name: string, keys: string, imports = "", methods = ["read"]): string {
  const members = methods.map((method) => `    def ${method}(self):\n        return self.spark.range(0)\n`).join("\n");
  const header = `"""\n${kind} ID: ${name}\n${keys}\n"""`;
  return `${header}\nfrom weaver import ${kind}\n${imports}\n\nclass ${name.replace(".", "__")}(${kind}):\n${members}`;
}

const DEPOT = {
  [`${OPS}/Parcel.Depot.sql`]: sql(
    `Table ID: Parcel.Depot\n${BUILT}\nPrimary key: Id\nColumn notes:\n  Id: The depot's code.`,
    "select cast('D1' as varchar(20)) as Id;",
  ),
};

const EVENT = {
  [`${LAND}/Tables/Parcel.Event.sql`]: sql(`Table ID: Parcel.Event\n${BUILT}\nDependencies: []`, "select 'P1' as Id;"),
};

const WAREHOUSE: Files = {
  ...DEPOT,
  [`${OPS}/schemas/Parcel.yml`]: "Schema ID: Parcel\nDescription: Parcels.\n",
  [`${OPS}/Parcel.Parcel.sql`]: sql(
    `Table ID: Parcel.Parcel
${BUILT}
Notes: Costs $5 to load.
Revision notes:
  - 2026-01-02 Created.
Schema:
  Id: varchar(20)
  DepotId: varchar(20)
  Label: varchar(50)
Primary key: Id
Unique keys:
  - DepotId, Label
Foreign keys:
  - DepotId: Parcel.Depot[Id]
Not null:
  - Label
Identity: ParcelKey
Comparison columns: Label
Column notes:
  DepotId: $Parcel.Depot[Id]
Incremental: true
Static: false
Prohibit rebuild: true
Delete percentage threshold: 10
Update percentage threshold: 20
Stability row threshold: 100`,
    "select d.Id, d.Id as DepotId, 'x' as Label into #staged from Parcel.Depot d;\nselect * from #staged;",
  ),
  [`${OPS}/Parcel.Open.sql`]: sql(
    "View ID: Parcel.Open\nDescription: $Parcel.Parcel\nLineage: Filtered.\nPrimary key: Id",
    "with p as (select Id from [Parcel].[Parcel])\nselect Id from p",
  ),
  [`${OPS}/assumptions/Parcel.Rule.sql`]: sql(
    "Assumption ID: Parcel.Rule\nDescription: Every parcel has a depot.",
    "declare @n int = 1;\nselect p.Id\n  from Parcel.Parcel p\n  left join Parcel.Depot d on d.Id = p.DepotId\n where d.Id is null;",
  ),
  [`${OPS}/tests/Parcel.Same.sql`]: sql(
    "Test ID: Parcel.Same\nDescription: The view loses nothing.\nPrimary key: Id",
    "select Id from Parcel.Parcel;\nselect Id from Parcel.Open;",
  ),
  [`${OPS}/programmables/Parcel.Tidy.sql`]: "create or alter procedure Parcel.Tidy as\nselect 1 as Done;\n",
};

const SPARK: Files = {
  ...EVENT,
  [`${LAND}/Tables/Parcel.Latest.sql`]: sql(
    `View ID: Parcel.Latest\n${BUILT}\nDependencies:\n  - Parcel.Event`,
    "select Id from Parcel.Event;",
  ),
  [`${LAND}/Tables/Parcel.Manual.sql`]: sql(
    `Table ID: Parcel.Manual\n${BUILT}\nDependencies: []\nHas load procedure: false\nDelta minReaderVersion: 2\nDelta minWriterVersion: 5\nSchema:\n  Id: string`,
    "select cast(null as string) as Id where false;",
  ),
  [`${LAND}/assumptions/Parcel.Rule.sql`]: sql(
    "Assumption ID: Parcel.Rule\nDescription: >\n  Every event\n  has an id.",
    "create or replace temporary view e as select * from `Parcel`.`Event`;\nselect Id from e where Id is null;",
  ),
  [`${LAND}/tests/Parcel.Same.sql`]: sql(
    "Test ID: Parcel.Same\nDescription: $Lakehouse/Land/Tables/Parcel.Event",
    "select Id from Parcel.Event;\nselect Id from Parcel.Latest;",
  ),
};

const PYTHON: Files = {
  ...DEPOT,
  ...EVENT,
  [`${LAND}/shortcuts.py`]: `from weaver import Shortcut

Ops__Depot = Shortcut(shortcut_type="table", target_type="logical", target="${OPS}/Parcel.Depot")
Far__Rate = Shortcut("table", "physical", "Lakehouse/Far/Tables/Fx.Rate", "Finance")
Far__Drop = Shortcut("folder", "physical", "Lakehouse/Far/Files/drop")
Archive = Shortcut("schema", "physical", "Lakehouse/Far/Archive")
`,
  [`${LAND}/lib/dates.py`]: "def today():\n    return None\n",
  [`${LAND}/Files/Parcel__Raw.py`]: python("Folder", "Parcel.Raw", `${BUILT}\nFile key: "*.csv"\nIncremental: false`),
  [`${LAND}/Tables/Parcel__Scan.py`]: python(
    "Table",
    "Parcel.Scan",
    "Description: Scans.\nLineage: $Files/Parcel.Raw\nPrimary key: Id\nSchema:\n  Id: string\n  Label: string",
    "from Files.Parcel__Raw import Parcel__Raw\nfrom lib.dates import today\n",
  ),
  [`${LAND}/assumptions/Parcel__Rule.py`]: python(
    "Assumption",
    "Parcel.Rule",
    "Description: Every scan has a depot.",
    "from Tables.Parcel__Scan import Parcel__Scan\nfrom shortcuts import Ops__Depot, Far__Rate\n",
  ),
  [`${LAND}/tests/Parcel__Same.py`]: python(
    "Test",
    "Parcel.Same",
    "Description: No scan is lost.\nPrimary key: Id",
    "from Tables import Parcel__Event\n",
    ["expected", "actual"],
  ),
};

const POWER_BI: Files = {
  ...DEPOT,
  ...EVENT,
  [`${OPS}/shortcuts.yml`]: `logical:\n  ${OPS}/Land.Event: ${LAND}/Tables/Parcel.Event\nphysical:\n  ${OPS}/Far.Rate: Warehouse/Far/Fx.Rate\n`,
  [`${OPS}/assumptions/Parcel.Rule.sql`]: sql(
    "Assumption ID: Parcel.Rule\nDescription: Every event has a rate.\nDependencies: [Land.Event]",
    "select Id from Land.Event except select Id from Far.Rate",
  ),
  "PowerBI/Sales/Sales.tmdl":
    'table Depot\n\tcolumn Id\n\t\tdataType: int64\n\t\tsourceColumn: Id\n\tpartition Depot = m\n\t\tmode: import\n\t\tsource = #table({"Id"}, {})\n',
  "PowerBI/Sales/assumptions/Sales/Depot.Rule.dax": sql(
    "Assumption ID: Depot.Rule\nDescription: Every depot has an id.",
    "EVALUATE FILTER(Depot, ISBLANK(Depot[Id]))",
  ),
  "PowerBI/Sales/tests/Sales/Depot.Same.dax": sql(
    `Test ID: Depot.Same\nDescription: The model has every depot.\nPrimary key: Id\nExpected source: ${OPS}\nExpected SQL: |\n  select Id from Parcel.Depot;`,
    'DEFINE VAR Ids = SELECTCOLUMNS(Depot, "Id", Depot[Id])\nEVALUATE Ids',
  ),
};

/** Small valid projects that between them use every kind of document and every key. */
export const PROJECTS: Readonly<Record<string, Files>> = { WAREHOUSE, SPARK, PYTHON, POWER_BI };
