import type { ForeignKeyPlan, ParentValues, TablePlan } from "../../../shared/generate/plan.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOf, sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";
import type { TableColumn } from "../../../shared/preview/managed-columns.ts";
import type { Table } from "../../../shared/preview/table.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { quoteName } from "../../../shared/sql/quote.ts";
import type { Run } from "../preview/run.ts";
import { createShapes } from "../preview/shapes.ts";
import { createTables } from "../preview/tables.ts";
import {
  columnsNamed,
  constraintsOf,
  isListed,
  requireInput,
  sampleHolderOf,
  samplesOf,
  type Constraints,
} from "./declarations.ts";
import { fetchRows } from "./queries.ts";

/** A child draws from this many of its parent's keys at most. */
const MOST_PARENT_KEYS = 100_000;

/** A relation that is to get a sample, and how to make its rows. */
export interface Target {
  readonly input: Input;
  readonly plan: TablePlan;
}

interface Member {
  readonly input: Input;
  readonly columns: readonly TableColumn[];
  readonly constraints: Constraints;
}

type DeclaredKey = Constraints["foreignKeys"][number];

/** The relations asked for, and then the parents that they need. */
export async function planGeneration(run: Run, relationIds: readonly string[]): Promise<Target[]> {
  const { members, parents } = await gather(run, relationIds);
  const written = new Map([...members].map(([id, member]) => [id, writtenColumns(member, parents)]));

  async function planKey(key: DeclaredKey, own: readonly TableColumn[]): Promise<ForeignKeyPlan[]> {
    const [columns, parent] = [positionsOf(own, key.columns), parents.get(key)];
    if (!columns || !parent) return [];
    if (typeof parent !== "string") {
      const values = await valuesOf(run, parent, key.parentColumns);
      return values ? [{ columns, parent: values }] : [];
    }
    const theirs = positionsOf(written.get(parent) ?? [], key.parentColumns);
    return theirs ? [{ columns, parent: { id: parent, columns: theirs } }] : [];
  }

  const targets: Target[] = [];
  for (const [id, { input, constraints }] of members) {
    const { primaryKey, uniqueKeys, notNull } = constraints;
    const own = written.get(id) ?? [];
    const identity = own.filter(({ role }) => role === "identity").map(({ name }) => name);
    const keys = [primaryKey, identity, ...uniqueKeys].map((key) => positionsOf(own, key) ?? []);
    const foreignKeys: ForeignKeyPlan[] = [];
    for (const key of constraints.foreignKeys) foreignKeys.push(...(await planKey(key, own)));
    const columns = own.map(({ name, type, role }) => ({ name, type, isNotNull: !!role || isListed(notNull, name) }));
    const plan = { id, dialect: dialectOf(input), columns, keys: keys.filter((key) => key.length > 0), foreignKeys };
    targets.push({ input, plan });
  }
  return targets;
}

/** `parents` gives a member's id or a parent's data. It lacks a parent that has neither data nor known columns. */
async function gather(run: Run, relationIds: readonly string[]) {
  const [shapes, tables] = [createShapes(run), createTables(run)];
  const members = new Map<string, Member>();
  const parents = new Map<DeclaredKey, string | Table>();
  const replaced = new Set<string>();

  async function enrol(input: Input): Promise<boolean> {
    if (members.has(input.id)) return true;
    const columns = await shapes.columnsOf(input);
    if (!columns) return false;
    members.set(input.id, { input, columns, constraints: constraintsOf(run.project, input) });
    for (const path of await samplesOf(run, input)) replaced.add(path);
    return true;
  }

  async function resolve(parent: Input): Promise<string | Table | null> {
    if (members.has(parent.id)) return parent.id;
    const table = await orHalt(tables.tableOf(parent));
    // Rows that are derived from a sample about to be replaced will not last.
    if (!(table instanceof Halt) && !table.files.some((path) => replaced.has(path))) return table;
    // A sample that cannot be read is to be mended, and nobody has asked to replace it.
    if (table instanceof Halt && (await samplesOf(run, parent)).length > 0) throw table;
    return (await enrol(parent)) ? parent.id : null;
  }

  for (const id of relationIds) {
    const input = await sampleHolderOf(run, requireInput(run.project, id));
    if (!(await enrol(input))) throw unknownColumns(input);
  }
  // A map's iterator also visits what is added on the way.
  for (const { constraints } of members.values()) {
    for (const key of constraints.foreignKeys) {
      const parent = key.input && (await resolve(await sampleHolderOf(run, key.input)));
      if (parent) parents.set(key, parent);
    }
  }
  return { members, parents };
}

function unknownColumns(input: Input): Refusal {
  const { name, samplePath } = sampleSlotOf(input);
  const other = input.kind === "Table" ? "Give it a Schema, or add" : "Add";
  const upstream = "document" in input ? " of it or of what it reads," : ",";
  return new Refusal(
    "unknown-columns",
    `Nothing gives the columns of ${name}, so no rows can be generated for it. ` +
      `${other} a sample${upstream} such as ${samplePath}.csv with a header and one row.`,
  );
}

/** A managed column is left for the preview to invent, unless a key rests on it. */
function writtenColumns(
  { input, columns, constraints }: Member,
  parents: ReadonlyMap<DeclaredKey, string | Table>,
): TableColumn[] {
  const incoming = [...parents.keys()].filter((key) => parents.get(key) === input.id);
  const named = [
    ...constraints.uniqueKeys.flat(),
    ...constraints.foreignKeys.flatMap((key) => key.columns),
    ...incoming.flatMap((key) => key.parentColumns),
  ];
  return columns.filter(({ name, role }) => !role || isListed(named, name));
}

function positionsOf(columns: readonly TableColumn[], names: readonly string[]): number[] | null {
  return columnsNamed(columns, names)?.map((column) => columns.indexOf(column)) ?? null;
}

async function valuesOf(run: Run, table: Table, names: readonly string[]): Promise<ParentValues | null> {
  const columns = columnsNamed(table.columns, names);
  if (!columns) return null;
  const values = columns.map(({ name }, index) => `${quoteName(name, "duckdb")} as key${index}`);
  const sql = `select distinct ${values.join(", ")} from ${table.source} order by all limit ${MOST_PARENT_KEYS}`;
  return {
    types: columns.map(({ type }) => type),
    rows: await fetchRows(run, "spark", sql, { limit: MOST_PARENT_KEYS }),
  };
}
