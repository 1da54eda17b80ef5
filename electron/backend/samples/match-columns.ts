import type { SqlType } from "../../../shared/sql/types.ts";
import { unreadable, type Conversion } from "./conversion.ts";
import type { RawColumn, RawTable } from "./raw-table.ts";

/** A column to store. One with no `raw` is all NULL, and one with no `type` takes it from the file. */
export type MatchedColumn =
  | { readonly name: string; readonly raw: RawColumn; readonly type: SqlType | null }
  | { readonly name: string; readonly raw: null; readonly type: SqlType };

/** Pairs a file's columns with its relation's, whatever their order and case. */
export function matchColumns(table: RawTable, conversion: Conversion): { columns: MatchedColumn[]; notes: string[] } {
  const { label, format, declared, optional } = conversion;
  const refuse = (problem: string) =>
    unreadable(label, format === "csv" || format === "tsv" ? "line 1" : null, problem);
  const unclaimed = new Map<string, RawColumn>();
  for (const raw of table.columns) {
    if (unclaimed.has(keyOf(raw.name))) throw refuse(`two columns are named ${raw.name}, case aside. Rename one.`);
    unclaimed.set(keyOf(raw.name), raw);
  }
  const claim = (name: string): RawColumn | null => {
    const raw = unclaimed.get(keyOf(name)) ?? null;
    unclaimed.delete(keyOf(name));
    return raw;
  };

  const managed = optional.flatMap(({ name, type }) => {
    const raw = claim(name);
    return raw ? [{ name, raw, type }] : [];
  });
  if (!declared) {
    if (table.columns.length === 0) throw refuse("it names no columns, and nothing declares them. Add a row.");
    const own = [...unclaimed.values()].map((raw) => ({ name: raw.name, raw, type: null }));
    return { columns: [...own, ...managed], notes: [] };
  }

  const columns = declared.map(({ name, type }): MatchedColumn => ({ name, type, raw: claim(name) }));
  const absent = columns.filter(({ raw }) => !raw);
  const surplus = [...unclaimed.values()];
  // JSON writers leave out a key whose value is null, so a column that is always null may never appear.
  const mayBeAbsent = format === "json" && surplus.length === 0;
  if (absent.length > 0 && !mayBeAbsent) {
    throw refuse(
      `it has no column ${namesOf(absent)}. It has ${namesOf(table.columns) || "none"}. ` +
        "Add or rename columns to match the table's.",
    );
  }
  const notes: string[] = [];
  if (absent.length > 0 && table.columns.length > 0)
    notes.push(`no row has ${namesOf(absent)}, which is read as NULL.`);
  if (surplus.length > 0) notes.push(`the table has no column ${namesOf(surplus)}, so those values are not read.`);
  return { columns: [...columns, ...managed], notes };
}

function keyOf(name: string): string {
  return name.trim().normalize().toLowerCase();
}

function namesOf(columns: readonly { readonly name: string }[]): string {
  const shown = columns.slice(0, 20).map(({ name }) => JSON.stringify(name.slice(0, 128)));
  return shown.join(", ") + (columns.length > shown.length ? ", …" : "");
}
