import type { Finding } from "../document/finding.ts";
import type { HeaderFacts } from "../document/rules/header.ts";
import { BYTE_ORDER_MARK } from "../text.ts";
import type { FileFacts } from "./files/file-facts.ts";
import type { ItemIndex, ItemLookup } from "./item-index.ts";
import type { Inspection, Problem, ProjectDocument, TableDeclaration } from "./model.ts";
import { checkBorrowedSchemas, checkIdentities, checkSchemaSpellings } from "./rules/collisions.ts";
import { checkDependencies, checkShortcutTargets, dependencyNames } from "./rules/dependencies.ts";
import { checkModelExists } from "./rules/items.ts";
import { checkReferences, resolveProse } from "./rules/references.ts";

/** A rule that looks from one file to others, and reports on that file alone. */
type CrossFileRule = (file: FileFacts, item: ItemIndex, lookup: ItemLookup) => Finding[];

const CROSS_FILE_RULES: readonly CrossFileRule[] = [
  checkModelExists,
  checkIdentities,
  checkSchemaSpellings,
  checkBorrowedSchemas,
  checkDependencies,
  checkShortcutTargets,
  checkReferences,
];

/** A file's problems, its own and those among its neighbours, and the document that it is. */
export function checkFile(file: FileFacts, item: ItemIndex, lookup: ItemLookup): Inspection {
  const document = describeDocument(file, item, lookup);
  // A document that is out of place has one problem, which is its place.
  const rules = file.role === "loose-source" ? [] : CROSS_FILE_RULES;
  const findings = [...file.findings, ...rules.flatMap((rule) => rule(file, item, lookup))];
  if (file.role === "stray" && file.isFolder && hasFileBelow(item, file.path)) return { document, problems: [] };
  return { document, problems: locate(findings, file.path, file.text ?? "") };
}

/** Puts a file's findings in order and gives each its line and column, in one pass over the text. */
function locate(findings: readonly Finding[], path: string, text: string): Problem[] {
  let line = 1;
  let lineStart = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  let lineEnd = text.indexOf("\n");
  return findings
    .toSorted((a, b) => a.span.from - b.span.from)
    .map((finding) => {
      while (lineEnd !== -1 && lineEnd < finding.span.from) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf("\n", lineStart);
      }
      return { ...finding, path, line, column: Math.max(finding.span.from - lineStart, 0) + 1 };
    });
}

/** The files in a stray folder are each told, so the folder itself is told only when it is empty. */
function hasFileBelow(item: ItemIndex, folder: string): boolean {
  return item.files.some((file) => file.path.startsWith(`${folder}/`));
}

function describeDocument(
  { path, text, document, readFault }: FileFacts,
  item: ItemIndex,
  lookup: ItemLookup,
): ProjectDocument | null {
  if (!document) return null;
  const { id, name, kind, language, analysis } = document;
  const header = analysis?.header ?? null;
  const inferredDependencies = dependencyNames(analysis?.inferred ?? [], item);
  return {
    id,
    path,
    itemId: item.id,
    name,
    kind,
    language,
    description: resolveProse(header?.description ?? null, item.id, lookup),
    text: text ?? "",
    bodyOffset: analysis?.bodyOffset ?? null,
    bodyFault: readFault ?? analysis?.bodyFault ?? null,
    dependencies: header?.dependencies ? dependencyNames(header.dependencies, item) : inferredDependencies,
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
