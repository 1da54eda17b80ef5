import { distinctBy, signature, type Draft } from "./draft.ts";
import { assign, drawLink, optionFinder, placesIn, type Link } from "./links.ts";
import type { Row } from "./plan.ts";
import { dealer } from "./random.ts";

/** About this many rows share the leading columns of a composite key. */
const GROUP_SIZE = 3;

/** One part of a key: a column of its own, or a foreign key. */
interface Digit {
  size(row: Row): number;
  set(row: Row, index: number): void;
}

/** Fills the open columns of every key with distinct values, and closes them. Rows that no value is left for go. */
export function fillKeys(draft: Draft, links: readonly Link[], open: Set<number>): void {
  const done: (readonly number[])[] = [];
  for (const key of draft.plan.keys.toSorted((a, b) => a.length - b.length)) {
    const isImplied = done.some((smaller) => smaller.every((column) => key.includes(column)));
    if (!isImplied && key.some((column) => open.has(column))) fillKey(draft, key, links, open);
    done.push(key);
  }
}

function fillKey(draft: Draft, key: readonly number[], links: readonly Link[], open: Set<number>): void {
  const sources = independentLinks(draft, key, links, open);
  const free = key.filter((column) => open.has(column) && !sources.some((link) => link.columns.includes(column)));
  const roomy = free.filter((column) => (draft.sequences[column]?.size ?? 0) >= draft.rows.length);
  const counter = roomy.findLast((column) => isInSeveralKeys(draft, column)) ?? roomy.at(-1);
  if (counter === undefined) deal(draft, key, sources, free, open);
  else {
    for (const link of sources) drawLink(draft, link, open);
    count(draft, key, free, counter);
  }
  for (const column of [...free, ...sources.flatMap((link) => link.columns)]) open.delete(column);
}

/** The links that give a key's open columns and share none. One that another has to agree with is drawn at once. */
function independentLinks(draft: Draft, key: readonly number[], links: readonly Link[], open: Set<number>): Link[] {
  const gives = (link: Link): number[] => link.columns.filter((column) => open.has(column) && key.includes(column));
  let sources: Link[] = [];
  for (const link of links.toSorted((a, b) => gives(b).length - gives(a).length)) {
    if (gives(link).every((column) => sources.some((source) => source.columns.includes(column)))) continue;
    const rivals = sources.filter(({ columns }) => columns.some((own) => open.has(own) && link.columns.includes(own)));
    for (const rival of rivals) drawLink(draft, rival, open);
    sources = [...sources.filter((source) => !rivals.includes(source)), link];
  }
  return sources;
}

/** Numbers the rows in `counter`, afresh for each group that agrees in the rest of the key, as an order's lines are. */
function count(draft: Draft, key: readonly number[], free: readonly number[], counter: number): void {
  const { rows, random, sequences } = draft;
  const grouping = isInSeveralKeys(draft, counter) ? [] : key.filter((column) => column !== counter);
  const groups = Math.ceil(rows.length / GROUP_SIZE);
  const counts = new Map<string, number>();
  for (const row of rows) {
    for (const column of free) {
      const values = sequences[column];
      if (values && column !== counter) row[column] = values.at(random(Math.min(values.size, groups)));
    }
    const group = signature(row, grouping);
    const index = counts.get(group) ?? 0;
    counts.set(group, index + 1);
    row[counter] = sequences[counter]?.at(index) ?? null;
  }
}

/** Deals out the combinations of a small key space, so that each is used before any row is given up. */
function deal(draft: Draft, key: readonly number[], links: Link[], free: number[], open: ReadonlySet<number>): void {
  const digits = [
    ...links.map((link) => linkDigit(draft, key, link, open)),
    ...free.map((column) => columnDigit(draft, column)),
  ];
  const settled = [...key, ...links.flatMap((link) => link.columns)].filter((column) => !open.has(column));
  const dealers = new Map<string, () => number | null>();
  draft.rows = draft.rows.filter((row) => {
    const group = signature(row, settled);
    const combinations = digits.reduce((product, digit) => product * digit.size(row), 1);
    const next = dealers.get(group) ?? dealer(combinations, draft.random);
    dealers.set(group, next);
    // A parent with no values leaves the key NULL, which repeats nothing.
    let number = combinations === 0 ? 0 : next();
    if (number === null) return false;
    for (const digit of digits) {
      const size = Math.max(digit.size(row), 1);
      digit.set(row, number % size);
      number = Math.floor(number / size);
    }
    return true;
  });
}

function linkDigit(draft: Draft, key: readonly number[], link: Link, open: ReadonlySet<number>): Digit {
  const telling = link.columns.filter((column) => key.includes(column) || !open.has(column));
  const places = placesIn(link, telling);
  const find = optionFinder(
    { ...link, options: distinctBy(link.options, (option) => signature(option, places)) },
    open,
  );
  return { size: (row) => find(row).length, set: (row, index) => assign(draft, row, link, open, find(row)[index]) };
}

function columnDigit({ sequences }: Draft, column: number): Digit {
  return {
    size: () => sequences[column]?.size ?? 0,
    set(row, index) {
      row[column] = sequences[column]?.at(index) ?? null;
    },
  };
}

function isInSeveralKeys({ plan }: Draft, column: number): boolean {
  return plan.keys.filter((key) => key.includes(column)).length > 1;
}
