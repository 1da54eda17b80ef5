import { readHeader } from "../../../../shared/document/header/read.ts";
import { flagOf } from "../../../../shared/document/rules/build-fields.ts";
import { fieldsOf, itemsOf, readText } from "../../../../shared/document/rules/fields.ts";
import { bodyOf, type Body } from "../../../../shared/preview/body.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import { schemaColumns } from "../../../../shared/preview/table.ts";
import { testKeyOf } from "../../../../shared/preview/test-sides.ts";
import type { Problem, ProjectDocument } from "../../../../shared/project/model.ts";
import { typeName, type Column } from "../../../../shared/sql/types.ts";
import type { Contract, Field } from "../../engines/spark/protocol.ts";

/** Something for the local Spark to run. */
export interface SparkTask {
  readonly body: Body;
  readonly contract: Contract;
  /** Null for SQL that is in no file. */
  readonly document: ProjectDocument | null;
}

const BARE = { primaryKey: [], schema: null, identity: null, isIncremental: false, fileKeys: [] } as const;

/** SQL with no header, judged as an Assumption. */
export function queryTask(body: Body): SparkTask {
  return { body, document: null, contract: { ...BARE, kind: "Assumption", name: "the query" } };
}

/** Halts where Weaver could not run the document. */
export function documentTask(document: ProjectDocument, problems: readonly Problem[]): SparkTask {
  const { kind, name, path, text, language, declaration } = document;
  const body = bodyOf(document, problems);
  const header = readHeader(text, language);
  const fields = header.ok ? fieldsOf(header) : null;
  const key = fields?.byKey.get("File key");
  const patterns = !key ? [] : key.value.kind === "list" ? itemsOf(key) : [key];
  const schema = schemaColumns(declaration, "spark", path);
  const [fault] = body.errors ?? [];
  if (fault && language === "python" && kind === "Table" && !schema) throw new Halt("error", fault.message, fault.span);
  const contract: Contract = {
    kind,
    name,
    primaryKey: (kind === "Test" ? testKeyOf(document)?.value : declaration?.primaryKey) ?? [],
    schema: schema?.map(sparkField) ?? null,
    identity: declaration?.identity ?? null,
    isIncremental: fields !== null && flagOf(fields, "Incremental", kind === "Folder"),
    fileKeys: patterns.flatMap((pattern) => (fields && readText(fields, pattern)?.value) ?? []),
  };
  return { body, contract, document };
}

/** A column as the runner takes it. Parquet has no void. */
export function sparkField({ name, type }: Column): Field {
  return { name, type: type.kind === "null" ? "int" : typeName(type, "spark") };
}
