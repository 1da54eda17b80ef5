import type { Drift } from "../../../shared/api/tables.ts";
import { dialectOf, sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { typeName, type Column } from "../../../shared/sql/types.ts";
import type { Run } from "../preview/run.ts";
import { createShapes } from "../preview/shapes.ts";
import type { CachedTable } from "../samples/cache.ts";
import { findPulledFile } from "../samples/pulled-files.ts";
import { findSampleFile, formatOf } from "../samples/sample-files.ts";
import { columnsNamed } from "./declarations.ts";

/** The reader's notes on a declared column that the file lacks. */
const FILLED_IN = /^no row has | is read from the column /;

/** A sample read with no regard to the declaration, and how its columns differ from that. */
export interface OwnReading {
  readonly stored: CachedTable;
  readonly drift: Drift[];
}

/** How the columns of a sample that can be read differ from the declared ones. */
export async function columnDrift(run: Run, input: Input): Promise<Drift[]> {
  const sample = await createShapes(run).sampleOf(input);
  if (!sample) return [];
  // Only Parquet has types of its own, so nothing else is worth a second reading.
  const own = formatOf(sample.path) === "parquet" ? await ownReading(run, input) : null;
  if (own) return own.drift;
  const { surplus = [], notes } = sample.stored;
  const filledIn = notes.filter((note) => FILLED_IN.test(note));
  return [
    ...filledIn.map((note) => ({ column: null, message: `In the sample, ${note}` })),
    ...surplus.map(extraColumn),
  ];
}

/** Null where there is no sample, nothing is declared, or the file cannot be read even so. */
export async function ownReading(run: Run, input: Input): Promise<OwnReading | null> {
  const { declared, ...reading } = await createShapes(run).readingOf(input);
  try {
    const own = await findSampleFile(run.places.root, sampleSlotOf(input).samplePath);
    const path = own ?? (await findPulledFile(run.home, input));
    if (path === null || !declared) return null;
    const places = own === null ? { ...run.places, root: run.home } : run.places;
    const stored = await run.samples.load(places, path, { ...reading, declared: null }, run);
    const missing = declared.filter(({ name }) => !columnsNamed(stored.columns, [name]));
    const known = [...declared, ...reading.optional];
    const extra = stored.columns.filter(({ name }) => !columnsNamed(known, [name]));
    const retyped = formatOf(path) === "parquet" ? otherTypes(input, declared, stored.columns) : [];
    return {
      stored,
      drift: [...missing.map(missingColumn), ...extra.map(({ name }) => extraColumn(name)), ...retyped],
    };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Widths are no drift: writers choose their own, and a value that does not fit is refused. */
function otherTypes(input: Input, declared: readonly Column[], stored: readonly Column[]): Drift[] {
  return declared.flatMap(({ name, type }) => {
    const [own] = columnsNamed(stored, [name]) ?? [];
    if (!own || own.type.kind === type.kind || type.kind === "null") return [];
    const [wanted, found] = [type, own.type].map((each) => typeName(each, dialectOf(input)));
    return [{ column: name, message: `${name} is declared as ${wanted}, and the sample stores it as ${found}.` }];
  });
}

function missingColumn({ name }: Column): Drift {
  return { column: name, message: `${name} is declared, and the sample has no such column.` };
}

function extraColumn(name: string): Drift {
  return { column: name, message: `The sample has a column ${name}, which is not declared.` };
}
