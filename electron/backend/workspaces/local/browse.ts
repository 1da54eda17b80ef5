import { setImmediate } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import type { Cell } from "../../../../shared/preview/result.ts";
import { CATALOGUE_LAYOUT, catalogueColumns } from "../../../../shared/workspace/catalogue.ts";
import type { CataloguePage, CatalogueQuery } from "../../../../shared/workspace/model.ts";
import type { Store } from "./store.ts";

/** How much of the Log is searched before other work has a turn. */
const ROWS_AT_A_TIME = 10_000;

type Row = readonly Cell[];

/** A page of a catalogue table, which is empty where nothing has been built. */
export async function browse(store: Store, query: CatalogueQuery): Promise<CataloguePage> {
  const { table, limit } = query;
  const wanted = limit === null ? Infinity : limit + 1;
  const order = `order by ${CATALOGUE_LAYOUT[table].key.map((column) => `"${column}"`).join()}`;
  const rows =
    table === "Log"
      ? await readLog(store, query, wanted)
      : ((await store.read((database) => select(database, query, order, wanted))) ?? []);
  return { columns: catalogueColumns(table), rows: rows.slice(0, wanted - 1), hasMore: rows.length === wanted };
}

/** The Log only grows, so reading it in parts from its present end still gives one moment's rows. */
async function readLog(store: Store, query: CatalogueQuery, wanted: number): Promise<Row[]> {
  const last = await store.read((database) => database.prepare(`select max(sequence) from "_.Log"`).pluck().get());
  const rows: Row[] = [];
  for (let end = Number(last); end > 0 && rows.length < wanted; end -= ROWS_AT_A_TIME) {
    const part = `where sequence <= ${end} and sequence > ${end - ROWS_AT_A_TIME} order by sequence desc`;
    rows.push(...((await store.read((database) => select(database, query, part, wanted - rows.length))) ?? []));
    await setImmediate();
  }
  return rows;
}

/** Filters here, since SQLite ignores the case of ASCII letters alone. */
function select(database: Database, { table, filter }: CatalogueQuery, clauses: string, most: number): Row[] {
  const cells = catalogueColumns(table).map(({ name }) => `cast("${name}" as text)`);
  const statement = database.prepare<[], Row>(`select ${cells.join()} from "_.${table}" ${clauses}`).raw();
  const sought = filter.toLowerCase();
  const rows: Row[] = [];
  for (const row of statement.iterate()) {
    if (row.some((cell) => cell?.toLowerCase().includes(sought)) && rows.push(row) === most) break;
  }
  return rows;
}
