import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import { foldersOf } from "../../electron/backend/data-folder.ts";
import { ASSUMPTIONS, scratchFolder, writeFiles } from "./project-on-disk.ts";

const numbered = (count: number, stem: string) => Array.from({ length: count }, (_, index) => `${stem}${index}`);
const TABLES = numbered(4, "Parcel.Table");
const RULES = numbered(60, "Parcel.Rule");
const LEAST_ROWS = 3000;
const HEADER = "Description: Rows.\nLineage: The depot.\nSchema:\n  Id: int\n  Edition: int";

type Row = Record<string, string | number | null>;

/** All that a local workspace holds. */
export interface State {
  /** Every row of every table of the database, ours as well as Weaver's. */
  readonly catalogue: Record<string, Row[]>;
  /** The edition of the Assumptions that are installed. */
  readonly built: number;
  /** The edition of each loaded table's rows. */
  readonly loaded: Record<string, number>;
}

/** The edition of the samples that a count of their rows comes from. */
export function editionCounted(rowCount: unknown): number {
  return Number(rowCount) - LEAST_ROWS;
}

/**
 * A project whose Assumptions and samples come in numbered editions, so that old and new can be told apart. Each
 * Assumption returns a whole table, and each edition has one row more, and one Assumption that no other has.
 */
export async function projectInEditions() {
  const root = scratchFolder();
  const home = scratchFolder();
  const folder = foldersOf(home, root).workspace;
  const catalogueFile = join(folder, "catalogue.sqlite");
  const duckdb = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
  });
  onTestFinished(() => duckdb.closeSync());
  const connection = await duckdb.connect();
  const latest = { rules: 0, samples: 0 };

  const declare = (name: string, more: string) => ({
    [`Warehouse/Ops/${name}.sql`]: `/*\nTable ID: ${name}\n${HEADER}\n${more}`,
  });
  for (const name of TABLES) writeFiles(root, declare(name, "Dependencies: []\n*/\nselect 1 as Id, 0 as Edition;\n"));
  writeFiles(root, declare("Parcel.Copy", `*/\nselect Id, Edition from ${TABLES[0]};\n`));

  function editRules(): void {
    rmSync(join(root, ASSUMPTIONS, `Parcel.Only${latest.rules}.sql`), { force: true });
    const edition = ++latest.rules;
    for (const [index, name] of [...RULES, `Parcel.Only${edition}`].entries()) {
      const table = [...TABLES, "Parcel.Copy"][index % (TABLES.length + 1)];
      const text = `/*\nAssumption ID: ${name}\nDescription: Edition ${edition}\n*/\nselect Id from ${table};\n`;
      writeFiles(root, { [`${ASSUMPTIONS}/${name}.sql`]: text });
    }
  }

  function editSamples(): void {
    const edition = ++latest.samples;
    const rows = Array.from({ length: LEAST_ROWS + edition }, (_, index) => `${index},${edition}\n`).join("");
    for (const name of TABLES)
      writeFiles(root, { [`selvedge/samples/Warehouse/Ops/${name}.csv`]: `Id,Edition\n${rows}` });
  }

  /** Fails unless the file holds every row of one edition. */
  async function editionIn(file: string): Promise<number> {
    const sql =
      "select count(distinct id)::int, count(*)::int, min(edition), max(edition) from read_parquet($1) t (id, edition)";
    const [found = []] = (await connection.runAndReadAll(sql, [join(folder, "tables", file)])).getRowsJS();
    const edition = editionCounted(found[0]);
    expect(found).toEqual([LEAST_ROWS + edition, LEAST_ROWS + edition, edition, edition]);
    return edition;
  }

  /** Reads the files themselves, so that nothing is mended first, and fails unless they are all whole. */
  async function state(): Promise<State> {
    const catalogue = existsSync(catalogueFile) ? readCatalogue(catalogueFile) : {};
    const loaded: Record<string, number> = {};
    for (const { object_id: id, file } of catalogue["loaded_table"] ?? [])
      loaded[String(id)] = await editionIn(String(file));
    expectStatusesLogged(catalogue);
    return { catalogue, built: editionBuilt(catalogue), loaded };
  }

  editRules();
  editSamples();
  const sizes = { tables: TABLES.length + 1, rules: RULES.length + 1 };
  return { root, home, folder, catalogueFile, latest, sizes, editRules, editSamples, state };
}

function readCatalogue(file: string): State["catalogue"] {
  const database = new Sqlite(file, { readonly: true });
  try {
    expect(database.pragma("integrity_check")).toEqual([{ integrity_check: "ok" }]);
    expect(database.pragma("foreign_key_check")).toEqual([]);
    const names = database.prepare<[], string>("select name from sqlite_schema where type = 'table'").pluck().all();
    return Object.fromEntries(names.map((name) => [name, database.prepare<[], Row>(`select * from "${name}"`).all()]));
  } finally {
    database.close();
  }
}

/** Fails unless every table tells of the same Build. */
function editionBuilt(catalogue: State["catalogue"]): number {
  const dictionary = catalogue["_.TestDictionary"] ?? [];
  if (dictionary.length === 0) return 0;
  const edition = Number(String(dictionary[0]!["Description"]).split(" ")[1]);
  expect(new Set(dictionary.map((row) => row["Description"]))).toEqual(new Set([`Edition ${edition}`]));
  const ids = [...RULES, `Parcel.Only${edition}`].map((name) => `Warehouse/Ops/${name}`).toSorted();
  for (const table of ["_.TestDictionary", "_.TestStatus", "_.Registry", "_.Dependency"]) {
    const owners = catalogue[table]!.map((row) => String(row["object_id"])).filter((id) => /Rule|Only/.test(id));
    expect({ table, ids: owners.toSorted() }).toEqual({ table, ids });
  }
  const texts = catalogue["installed_file"]!.flatMap((row) => /Edition \d+/.exec(String(row["entry"])) ?? []);
  expect(texts).toEqual(ids.map(() => `Edition ${edition}`));
  return edition;
}

function expectStatusesLogged(catalogue: State["catalogue"]): void {
  const keyOf = (row: Row) => [row["Workflow ID"], row["Object name"], row["Result"]].join();
  const logged = new Set((catalogue["_.Log"] ?? []).map(keyOf));
  const recorded = (catalogue["_.TestStatus"] ?? []).filter((row) => row["Result"] !== "Pending");
  expect(recorded.map(keyOf).filter((key) => !logged.has(key))).toEqual([]);
}
