import { ROWS, TABLE } from "./awkward-data.ts";
import { expressionWriter, linesOf } from "./expressions.ts";
import { seeded, type Random } from "./random.ts";
import { AGGREGATES, PICKS, RANKINGS } from "./signatures.ts";

type Writer = ReturnType<typeof expressionWriter> & Random;

/** An aggregate inside another function, after which neither FILTER nor OVER may stand. */
const WRAPPED = /^(round|sort_array)/;

const overB = (sql: string) => sql.replaceAll(/(?<![\w'.])a\.(?=[a-z])/g, "b.");

/** Often only some rows, so that one value that we refuse does not hide all the others. */
function source({ chance, below }: Writer, alias = "a") {
  if (chance(0.5)) return `${TABLE} ${alias}`;
  const first = below(ROWS - 6);
  return `(select * from ${TABLE} where id between ${first} and ${first + 6}) ${alias}`;
}

/** A grouping or sorting key. It reads a column, or a whole number would be taken for a position. */
function key(writer: Writer, family = "any"): string {
  const sql = writer.expression(family, writer.below(2));
  return /\ba\.[a-z]/.test(sql) ? sql : key(writer, family);
}

function link(writer: Writer) {
  const family = writer.family();
  const other = writer.chance(0.1) ? "any" : family;
  return `${key(writer, family)} ${writer.pick(["=", "=", "=", "<=>", "<"])} ${overB(key(writer, other))}`;
}

const aggregate = ({ fill, pick }: Writer) => fill(pick(linesOf(AGGREGATES)), 1);
const direction = ({ fill }: Writer) => fill("{; asc; desc} {; nulls first; nulls last}", 0);

function projection(writer: Writer, only?: RegExp) {
  return `select a.id, ${writer.anyForm(1 + writer.below(3), only)} from ${source(writer)}`;
}

function filter(writer: Writer) {
  return `select a.id from ${source(writer)} where ${writer.expression("boolean", 3)}`;
}

function join(writer: Writer) {
  const kind = writer.pick(["inner", "left", "right", "full", "left semi", "left anti", "cross"]);
  const columns = /semi|anti/.test(kind) ? "a.id" : "a.id, b.id";
  const further = writer.chance(0.3) ? ` and ${overB(writer.expression("boolean", 1))}` : "";
  return `select ${columns} from ${source(writer)} ${kind} join ${source(writer, "b")} on ${link(writer)}${further}`;
}

function grouping(writer: Writer) {
  const condition = writer.chance(0.15) ? ` filter (where ${writer.expression("boolean", 1)})` : "";
  const total = aggregate(writer);
  const measure = WRAPPED.test(total) ? total : total + condition;
  if (writer.chance(0.25)) return `select ${measure} from ${source(writer)}`;
  const by = key(writer);
  const groups = writer.pick([
    by,
    by,
    "1",
    "all",
    `rollup(${by})`,
    `cube(${by}, a.flag)`,
    `grouping sets ((${by}), ())`,
  ]);
  const having = writer.pick(["", "", " having count(*) > 1"]);
  return `select ${by}, ${measure} from ${source(writer)} group by ${groups}${having}`;
}

function window(writer: Writer) {
  const { fill, pick, chance } = writer;
  const partition = chance(0.6) ? `partition by ${key(writer)} ` : "";
  const order = `${partition}order by ${key(writer)} ${direction(writer)}`;
  const frame = fill("rows between {unbounded preceding; 2 preceding; current row} and {current row; 1 following}", 0);
  const total = () => fill(pick(linesOf(AGGREGATES).filter((form) => !WRAPPED.test(form))), 1);
  const call = pick([
    () => `${fill(pick(linesOf(RANKINGS)), 1)} over (${order}, a.id)`,
    () => `${fill("{rank; dense_rank; cume_dist}()", 0)} over (${order})`,
    () => `${fill(pick(linesOf(PICKS)), 1)} over (${order}, a.id ${frame})`,
    () => `${total()} over (${pick([partition, order, `${order}, a.id ${frame}`])})`,
  ]);
  return `select a.id, ${call()} from ${source(writer)}`;
}

function setOperation(writer: Writer) {
  const family = writer.family();
  const side = () => `select ${writer.expression(writer.chance(0.2) ? "any" : family, 1)} from ${source(writer)}`;
  return `${side()} ${writer.fill("{union; intersect; except} {; all}", 0)} ${side()}`;
}

function subquery(writer: Writer) {
  const { pick, family } = writer;
  const [shared, not, inner] = [family(), pick(["", "not "]), source(writer, "b")];
  const form = pick([
    () => `where ${not}exists (select 1 from ${inner} where ${link(writer)})`,
    () =>
      `where ${key(writer, shared)} ${not}in (select ${overB(key(writer, pick([shared, shared, "any"])))} from ${inner})`,
    () => `where ${key(writer, shared)} >= (select max(${overB(key(writer, shared))}) from ${inner})`,
    () => `where (select count(*) from ${inner} where b.few = a.few) > 1`,
  ]);
  return `select a.id from ${source(writer)} ${form()}`;
}

function topRows(writer: Writer) {
  return `select a.id from ${source(writer)} order by ${key(writer)} ${direction(writer)}, a.id limit 4`;
}

function lateralView(writer: Writer) {
  const view = writer.fill("{; outer} {explode($ints) t as x; explode($words) t as x; posexplode($ints) t as i, x}", 1);
  return `select a.id, t.* from ${source(writer)} lateral view ${view}`;
}

function pivot(writer: Writer) {
  const rows = writer.fill("a.flag, a.few, {$int; $decimal} as x", 1);
  const measure = writer.fill("{sum; max; count}(x)", 0);
  return `select * from (select ${rows} from ${source(writer)}) pivot (${measure} for few in (0, 1, 99))`;
}

const CLAUSES = [
  lateralView,
  pivot,
  window,
  join,
  filter,
  filter,
  join,
  grouping,
  grouping,
  window,
  setOperation,
  subquery,
  topRows,
];
const PROJECTION_SHARE = 0.6;

/** The query of a seed, and queries of each of its expressions alone, shortest first. */
export function queryOf(seed: number, only?: RegExp) {
  const random = seeded(seed);
  const writer = { ...random, ...expressionWriter(random) };
  const sql = only || random.chance(PROJECTION_SHARE) ? projection(writer, only) : random.pick(CLAUSES)(writer);
  const rows = /\(select \* from [^)]*\) a/.exec(sql)?.[0] ?? `${TABLE} a`;
  const parts = [...new Set(writer.written)]
    .toSorted((a, b) => a.length - b.length)
    .map((part) => `select ${[...new Set(part.match(/(?<![\w'.])a\.[a-z]+/g)), part].join(", ")} from ${rows}`);
  return { sql, parts };
}
