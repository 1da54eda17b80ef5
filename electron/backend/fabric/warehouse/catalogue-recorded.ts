import { CATALOGUE_LAYOUT, IDENTITY_COLUMNS } from "../../../../shared/workspace/catalogue.ts";
import type { DayTotals } from "../../../../shared/workspace/model.ts";
import type { Recorded } from "./catalogue-health.ts";
import { entryOf, IS_TEST, orNoRows, readRows, RUN_COLUMNS, timeOf, type Row } from "./catalogue-tables.ts";
import type { Session } from "./sessions.ts";

const DAYS_SHOWN = 30;

const REFERENCING = CATALOGUE_LAYOUT.Dependency.key.slice(0, IDENTITY_COLUMNS.length);
const REFERENCED = CATALOGUE_LAYOUT.Dependency.values.slice(0, IDENTITY_COLUMNS.length);

/** Null where nothing has been built. */
export async function readRecorded(session: Session): Promise<Recorded | null> {
  // Weaver registers the catalogue's own tables too, as the item _weaver.
  const built =
    "(select max([Build datetime]) as [Build datetime] from [_].[Registry] where [Item name] <> '_weaver') as built";
  const builtAt = timeOf((await readRows(session, built, ["Build datetime"]))[0]?.["Build datetime"]);
  if (builtAt === null) return null;
  const installed = await readRows(session, "[_].[TestDictionary]", [...IDENTITY_COLUMNS, "Signature"]);
  const runs = byId(
    await readRows(session, "[_].[TestStatus]", [...IDENTITY_COLUMNS, ...RUN_COLUMNS, "Failure count"]),
  );
  const messages = await readMessages(session);
  const latestLoadOf = await readLoads(session);
  const statuses = installed.map((row) => {
    const id = idOf(row);
    const run = runs.get(id) ?? {};
    const entry = entryOf(run, run["Failure count"], messages.get(id)?.["Message"]);
    const isStale = entry.completedAt !== null && latestLoadOf(id) > entry.completedAt;
    return { signature: row["Signature"] ?? "", status: { id, ...entry, isStale } };
  });
  return {
    builtAt,
    statuses: statuses.toSorted((a, b) => (a.status.id < b.status.id ? -1 : 1)),
    days: await readDays(session),
  };
}

function idOf(row: Row, columns: readonly string[] = IDENTITY_COLUMNS): string {
  const [type, item, schema, object] = columns.map((name) => row[name]);
  return `${type}/${item}/${schema}.${object}`;
}

function byId(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [idOf(row), row]));
}

/** Only the Log says why a run was not judged, and it names an item by the target that it is installed in. */
async function readMessages(session: Session): Promise<Map<string, Row>> {
  const from = `(select s.[Item type], s.[Item name], s.[Schema name], s.[Object name], l.[Message]
    from [_].[TestStatus] as s
    join [_].[Installation] as i on i.[Item type] = s.[Item type] and i.[Item name] = s.[Item name]
    join [_].[Log] as l on l.[Workflow ID] = s.[Workflow ID]
      and l.[Schema name] = s.[Schema name] and l.[Object name] = s.[Object name]
      and l.[Target name] = i.[Target name] and lower(l.[Target type]) = lower(i.[Item type])
    where ${IS_TEST} and l.[Result] = s.[Result] and s.[Result] in ('Error', 'Blocked')) as unjudged`;
  return byId(await readRows(session, from, [...IDENTITY_COLUMNS, "Message"]));
}

/** Gives the time of the latest load of any Table that an object reads, through any Views. Empty where there is none. */
async function readLoads(session: Session): Promise<(id: string) => string> {
  const loaded = "[_].[LoadStatus] where [Result] in ('Succeeded', 'Rejected')";
  const loads = byId(await readRows(session, loaded, [...IDENTITY_COLUMNS, "Completed datetime"]));
  const views = byId(await readRows(session, "[_].[Registry] where [Object type] = 'View'", IDENTITY_COLUMNS));
  const edges = await readRows(session, "[_].[Dependency]", [...REFERENCING, ...REFERENCED]);
  const edgesOf = Map.groupBy(edges, (edge) => idOf(edge, REFERENCING));
  return (id) => {
    const readers = new Set([id]);
    let latest = "";
    for (const reader of readers) {
      for (const edge of edgesOf.get(reader) ?? []) {
        const source = idOf(edge, REFERENCED);
        const time = timeOf(loads.get(source)?.["Completed datetime"]) ?? "";
        if (views.has(source)) readers.add(source);
        else if (time > latest) latest = time;
      }
    }
    return latest;
  };
}

async function readDays(session: Session): Promise<DayTotals[]> {
  const day = "convert(varchar(10), [Completed datetime], 121)";
  const totals = ["'Succeeded'", "'Failed'", "'Error', 'Blocked'"].map(
    (results, index) => `count_big(case when [Result] in (${results}) then 1 end) as total_${index}`,
  );
  const sql = `select top (${DAYS_SHOWN}) ${day} as run_day, ${totals.join(", ")} from [_].[Log]
    where ${IS_TEST} and [Completed datetime] is not null group by ${day} order by run_day desc;`;
  const rows = await orNoRows(session.run(sql).then((answer) => answer.rows.toReversed()));
  return rows.map(([date, succeeded, failed, notJudged]) => ({
    day: String(date),
    succeeded: Number(succeeded),
    failed: Number(failed),
    notJudged: Number(notJudged),
  }));
}
