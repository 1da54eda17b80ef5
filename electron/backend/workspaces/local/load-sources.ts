import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Input } from "../../../../shared/preview/inputs.ts";
import type { Table } from "../../../../shared/preview/table.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { quoteName } from "../../../../shared/sql/quote.ts";
import { digestOfContent, type KeptResult } from "../../preview/kept-results.ts";
import type { Run } from "../../preview/run.ts";
import { createShapes } from "../../preview/shapes.ts";
import { copyRows } from "../../preview/spark/inputs.ts";
import { needOf } from "../../preview/spark/need.ts";
import { createTables, keptTable, sampledTable, type Authored } from "../../preview/tables.ts";
import { codeDigest, createVersions, referencesOf } from "../../preview/versions.ts";
import { digest } from "../../samples/cache.ts";
import type { Basis, LoadedRecord } from "./loaded-record.ts";
import { writeTableFile } from "./table-files.ts";

/** Something that a Load can fill. */
export type Loadable = Input | Folder;

export interface Folder extends Pick<ProjectDocument, "id" | "itemId" | "name"> {
  readonly kind: "Folder";
  readonly document: ProjectDocument;
}

/** Where an object's data is to come from. */
export interface Source {
  /** Whether what was loaded on this basis is what it would give now. */
  holds(basis: Basis): Promise<boolean>;
  /** Writes the data to a new file, which nothing reads until the catalogue names it. Halts where it cannot. */
  write(): Promise<Written>;
}

export interface Written {
  readonly record: LoadedRecord;
  readonly message: string | null;
}

/** Null where an object has no sample, and no body that a Load runs. Halts where its sample cannot be read. */
export type FindSource = (object: Loadable) => Promise<Source | null>;

const FROM_KEPT_RUN = "Its Python cannot run here now, so this is what the same code gave in an earlier local run.";

/** `run` reads the loaded tables, and `onSamples` the samples. Both have the installed project. */
export function sourceFinder(run: Run, onSamples: Run, folder: string): FindSource {
  const samples = createShapes(onSamples);
  const keptRuns = createVersions(onSamples, samples, new Set());
  const tables = createTables(run);
  const versions = createVersions(run, createShapes(run), new Set());
  const { asOf } = run.settings;

  /** A source that one digest describes in full. */
  function described(parts: unknown, make: () => Promise<Table>): Source {
    const code = digest([parts, asOf]);
    return {
      holds: async (basis) => basis.code === code && !basis.movesWithClock,
      async write() {
        const table = await make();
        const basis = { code, helpers: {}, inputs: {}, movesWithClock: table.readsClock && asOf === null };
        return { record: await writeRows(run, folder, table, basis), message: null };
      },
    };
  }

  async function fromSql(input: Authored): Promise<Source> {
    const read = [];
    for (const reference of referencesOf(run, input.document)) read.push(await versions.inputVersion(reference.input));
    return described([codeDigest(run, input.document), read], () => tables.editedTable(input, run.project.problems));
  }

  function fromPython(object: Authored | Folder): Source {
    const code = digest([codeDigest(run, object.document), asOf]);
    return {
      holds: async (basis) => basis.code === code && !basis.movesWithClock && (await restsOnSame(basis)),
      async write() {
        const { kept, message } = await runOrRecall(object.document);
        const inputs: Record<string, string | null> = {};
        for (const id of Object.keys(kept.inputs)) inputs[id] = await versions.versionOf(id);
        const movesWithClock = kept.readsRealClock === true || (kept.readsClock && asOf === null);
        const basis = { code, helpers: kept.helpers, inputs, movesWithClock };
        const record = await (object.kind === "Folder"
          ? writeFiles(folder, kept, basis)
          : writeRows(run, folder, keptTable(object, kept, run), basis));
        return { record, message };
      },
    };
  }

  async function restsOnSame({ helpers, inputs }: Basis): Promise<boolean> {
    for (const [path, content] of Object.entries(helpers)) {
      if (content !== (await digestOfContent(join(await run.codeRoot(), path)))) return false;
    }
    for (const [id, version] of Object.entries(inputs)) {
      if (version === null || version !== (await versions.versionOf(id))) return false;
    }
    return true;
  }

  async function runOrRecall(document: ProjectDocument): Promise<{ kept: KeptResult; message: string | null }> {
    try {
      return { kept: await tables.onSpark.resultOf(document, run.project.problems), message: null };
    } catch (error) {
      const standing = needOf(error) && (await keptRuns.standingOf(document));
      if (standing && "kept" in standing) return { kept: standing.kept, message: FROM_KEPT_RUN };
      throw error;
    }
  }

  return async (object) => {
    if (object.kind === "Folder") return fromPython(object);
    const sample = await samples.sampleOf(object);
    if (sample) return described([basename(sample.stored.file), sample.columns], async () => sampledTable(sample, run));
    if (object.kind !== "Table" || object.document.declaration?.hasLoadProcedure === false) return null;
    return object.document.language === "python" ? fromPython(object) : fromSql(object);
  };
}

/** Weaver's columns are written out, so that they stay as this Load set them. */
async function writeRows(run: Run, folder: string, { source, ...table }: Table, basis: Basis): Promise<LoadedRecord> {
  const values = table.columns.map(({ name, role }) => {
    const column = quoteName(name, "duckdb");
    return role === "loaded" && table.invented.includes(name) ? `timestamp '${run.now}' as ${column}` : column;
  });
  const sql = `select ${values.join(", ")} from ${source}`;
  return { ...table, basis, file: await writeTableFile(folder, ".parquet", (path) => copyRows(run, sql, path)) };
}

async function writeFiles(folder: string, kept: KeptResult, basis: Basis): Promise<LoadedRecord> {
  const { generated, partial = false, files, warnings, readsClock, count } = kept;
  const file = await writeTableFile(folder, "", (path) => cp(kept.file, path, { recursive: true, dereference: true }));
  const shape = { columns: [], invented: [], rowCount: count };
  return { ...shape, origin: "python", generated, partial, files, warnings, readsClock, basis, file };
}
