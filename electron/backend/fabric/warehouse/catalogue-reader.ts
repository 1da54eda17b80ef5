import { itemIdOf } from "../../../../shared/document/identity.ts";
import { catalogueName, physicalName, type WorkspaceConfig } from "../../../../shared/fabric/config.ts";
import { exactExpression } from "../../../../shared/fabric/tsql/exact-text.ts";
import type { Cell, Column } from "../../../../shared/preview/result.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { quoteName, stringLiteral } from "../../../../shared/sql/quote.ts";
import { CATALOGUE_LAYOUT, catalogueColumns, identityOf } from "../../../../shared/workspace/catalogue.ts";
import type { CataloguePage, CatalogueQuery, HistoryEntry } from "../../../../shared/workspace/model.ts";
import type { Fabric, FabricWork } from "../fabric.ts";
import type { Recorded } from "./catalogue-health.ts";
import { readRecorded } from "./catalogue-recorded.ts";
import { entryOf, IS_TEST, orNoRows, readRows, RUN_COLUMNS, type Row } from "./catalogue-tables.ts";
import { readCells } from "./rows.ts";
import { createSessions, type Session } from "./sessions.ts";

/** Reads the catalogue that Weaver keeps in a workspace, and never writes to it. One that is not there yet is empty. */
export interface CatalogueReader {
  /** Null where nothing has been built. `healthOf` sets it beside the project. */
  recorded(config: WorkspaceConfig, work: FabricWork): Promise<Recorded | null>;
  /** The latest runs of one Assumption or Test, the oldest first. */
  history(config: WorkspaceConfig, id: string, work: FabricWork): Promise<HistoryEntry[]>;
  catalogue(config: WorkspaceConfig, query: CatalogueQuery, work: FabricWork): Promise<CataloguePage>;
  close(): Promise<void>;
}

const RUNS_SHOWN = 100;

/** A reader for any of a user's workspaces. */
export function createCatalogueReader(fabric: Fabric): CatalogueReader {
  const sessions = createSessions(fabric);

  async function read<Result>(config: WorkspaceConfig, work: FabricWork, task: (session: Session) => Promise<Result>) {
    const warehouse = catalogueName(config);
    if (warehouse === null) return null;
    try {
      return await sessions.use({ workspace: config.workspace, warehouse }, work, task);
    } catch (error) {
      if (error instanceof Refusal && error.code === "item-not-found") return null;
      throw error;
    }
  }

  return {
    recorded: (config, work) => read(config, work, readRecorded),
    history: async (config, id, work) =>
      (await read(config, work, (session) => readHistory(session, config, id))) ?? [],
    async catalogue(config, query, work) {
      const rows = (await read(config, work, (session) => orNoRows(browse(session, query)))) ?? [];
      const limit = query.limit ?? rows.length;
      return { columns: catalogueColumns(query.table), rows: rows.slice(0, limit), hasMore: rows.length > limit };
    },
    close: () => sessions.close(),
  };
}

async function readHistory(session: Session, config: WorkspaceConfig, id: string): Promise<HistoryEntry[]> {
  const [type, item, schema, object] = identityOf(id);
  const installation = `[_].[Installation] where [Item type] = ${literal(type)} and [Item name] = ${literal(item)}`;
  const [installed] = await readRows(session, installation, ["Target name"]);
  const target = installed?.["Target name"] ?? physicalName(config, itemIdOf(id));
  const from = `[_].[Log] where ${IS_TEST} and lower([Target type]) = lower(${literal(type)})
    and [Target name] = ${literal(target)} and [Schema name] = ${literal(schema)} and [Object name] = ${literal(object)}`;
  const rows = await readRows(session, from, [...RUN_COLUMNS, "Message", "Details"], RUNS_SHOWN);
  return rows.map((row) => entryOf(row, failureCountOf(row), row["Message"])).toReversed();
}

/** Details is JSON that may have been cut anywhere, so a count is trusted only where something follows it. */
function failureCountOf(row: Row): string | undefined {
  if (row["Result"] === "Succeeded") return "0";
  return /"(?:violation|failure)_count":\s*(\d+)\s*[,}]/.exec(row["Details"] ?? "")?.[1];
}

function browse(session: Session, { table, filter, limit }: CatalogueQuery): Promise<Cell[][]> {
  const columns = catalogueColumns(table);
  const order = [...(table === "Log" ? ["Completed datetime"] : []), ...CATALOGUE_LAYOUT[table].key];
  const sorts = order.map((key) => ({
    column: columns.findIndex(({ name }) => name === key),
    descending: table === "Log",
  }));
  const where = filter === "" ? "" : ` where ${columns.map((column) => holds(column, filter)).join(" or ")}`;
  const from = `[_].${quoteName(table, "tsql")}${where}`;
  return readCells(session, { from, columns, sorts, ...(limit !== null && { limit: limit + 1 }) });
}

function holds(column: Column, text: string): string {
  const name = quoteName(column.name, "tsql");
  const cell = column.family === "text" ? name : `convert(varchar(40), ${exactExpression(name, column)})`;
  return `charindex(lower(${literal(text)}), lower(${cell})) > 0`;
}

function literal(text: string): string {
  return stringLiteral(text, "tsql");
}
