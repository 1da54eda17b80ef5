import type { HeaderFacts } from "../document/rules/header.ts";
import type { FileFacts } from "./files/file-facts.ts";
import type { Lookup } from "./lookup.ts";
import type { ProjectDocument, TableDeclaration } from "./model.ts";
import { dependencyNames } from "./rules/dependencies.ts";
import { resolveProse } from "./rules/references.ts";

/** The document that a file is. `earlier` was made from the same facts, and is kept if it still holds. */
export function describeDocument(
  { path, text, owner, document, readFault }: FileFacts,
  lookup: Lookup,
  earlier?: ProjectDocument | null,
): ProjectDocument | null {
  if (!document || !owner) return null;
  const { id, name, kind, language, analysis } = document;
  const header = analysis?.header ?? null;
  const description = resolveProse(header?.description ?? null, owner.id, lookup);
  const inferredDependencies = dependencyNames(analysis?.inferred ?? [], owner.id, lookup);
  if (earlier?.description === description && String(earlier.inferredDependencies) === String(inferredDependencies)) {
    return earlier;
  }
  return {
    id,
    path,
    itemId: owner.id,
    name,
    kind,
    language,
    description,
    text: text ?? "",
    bodyOffset: analysis?.bodyOffset ?? null,
    bodyFault: readFault ?? analysis?.bodyFault ?? null,
    dependencies: header?.dependencies ? dependencyNames(header.dependencies, owner.id, lookup) : inferredDependencies,
    inferredDependencies,
    declaration: kind === "Table" || kind === "View" ? declarationOf(header, kind) : null,
  };
}

function declarationOf(header: HeaderFacts | null, kind: "Table" | "View"): TableDeclaration {
  const columns = header?.columns;
  return {
    schema: columns?.schema?.map(({ name, type }) => ({ name: name.value, type })) ?? null,
    primaryKey: columns?.primaryKey?.value ?? [],
    uniqueKeys: columns?.uniqueKeys.map((key) => key.value) ?? [],
    notNull: columns?.notNull.map((column) => column.value) ?? [],
    foreignKeys:
      columns?.foreignKeys.map((key) => ({
        columns: key.columns.value,
        parent: key.parent.value,
        parentColumns: key.parentColumns,
      })) ?? [],
    identity: columns?.identity?.value ?? null,
    hasLoadProcedure: kind === "Table" && (header?.hasLoadProcedure ?? true),
  };
}
