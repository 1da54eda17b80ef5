import type { Reference } from "../document/header/prose.ts";
import { readHeader } from "../document/header/read.ts";
import { objectId } from "../document/identity.ts";
import type { Mention } from "../document/mention.ts";
import { withPythonTree } from "../document/python/syntax.ts";
import { flagOf } from "../document/rules/build-fields.ts";
import { fieldsOf } from "../document/rules/fields.ts";
import { findTableNames } from "../document/scan/table-names.ts";
import { scanTokens } from "../document/scan/tokens.ts";
import type { ProjectTools } from "./files/file-facts.ts";
import { CATALOGUE_ITEM, CATALOGUE_TABLES } from "./layout.ts";
import { claimOn, type Lookup } from "./lookup.ts";
import type { BuildFacts, DependencyEdge, ProjectDocument } from "./model.ts";
import { importedShortcut, mentionedId } from "./rules/dependencies.ts";

/** Reads what Check has no use for, and so does not keep. */
export function buildFactsOf(document: ProjectDocument, lookup: Lookup, tools: ProjectTools): BuildFacts {
  const facts = lookup.fileAt(document.itemId, document.path)?.document;
  const header = facts?.analysis?.header;
  const itemId = header?.expectedSide?.itemId ?? document.itemId;

  function edgeOf(mention: Mention): DependencyEdge {
    if (mention.origin === "shortcut-import") {
      const shortcut = importedShortcut(mention.name, itemId, lookup);
      const [named = null, producer = null] = shortcut?.logical ? [shortcut.id, shortcut.target?.value] : [];
      return { reference: `shortcuts.${mention.name}`, named, producer };
    }
    const named = mentionedId(mention, itemId);
    const producer = producerOf(named, mention.name, lookup);
    if (document.language === "dax") return { reference: producer, named, producer };
    const isImport = mention.origin === "table-import" || mention.origin === "folder-import";
    return { reference: isImport ? importedModule(document.text, mention, tools) : mention.name, named, producer };
  }

  function idOf(mention: Mention): string | undefined {
    const isShortcut = mention.origin === "shortcut-import";
    return isShortcut ? importedShortcut(mention.name, itemId, lookup)?.id : mentionedId(mention, itemId);
  }

  const [listed, inferred] = [header?.dependencies, facts?.analysis?.inferred ?? []];
  const outside = outsideNames(document);
  const edges = listed?.map(edgeOf) ?? [
    ...inferred.map(edgeOf),
    ...outside.map((reference) => ({ reference, named: null, producer: null })),
  ];
  const named = [...(listed ?? []), ...inferred].flatMap((mention) => idOf(mention) ?? []);
  const description = header?.description?.value;
  return {
    edges: [...new Map(edges.map((edge) => [edge.reference, edge])).values()],
    reads: [...new Set([...named, ...outside.map((name) => `External/${name}`)])],
    descriptionReference: typeof description === "object" ? spellReference(description) : null,
    primaryKey: header?.columns.primaryKey?.value ?? [],
    prohibitsRebuild: prohibitsRebuild(document),
  };
}

function producerOf(id: string, name: string, lookup: Lookup): string {
  const claim = claimOn(lookup, id);
  if (!claim && CATALOGUE_TABLES.has(name)) return `${CATALOGUE_ITEM}/${name}`;
  return claim?.shortcut?.target?.value ?? id;
}

/** The names of three or four parts in a SQL body. */
function outsideNames({ language, text, bodyOffset }: ProjectDocument): string[] {
  if (language === "python" || language === "dax" || bodyOffset === null) return [];
  const names = findTableNames(text, scanTokens(text, bodyOffset));
  return names.flatMap(({ parts }) => (parts.length > 2 ? parts.join(".") : []));
}

/** A mention spans the module's whole path, unless it is the name in `from package import name`. */
function importedModule(text: string, { span }: Mention, { pythonParser }: ProjectTools): string {
  const written = withoutGaps(text.slice(span.from, span.to));
  if (written.includes(".")) return written;
  return withPythonTree(pythonParser, text, (module) => {
    const statement = module
      .descendantsOfType("import_from_statement")
      .find(({ startIndex, endIndex }) => startIndex <= span.from && span.to <= endIndex);
    const source = withoutGaps(statement?.childForFieldName("module_name")?.text ?? "");
    // Weaver's record halves any pair of dots here, even one that the author wrote.
    return `${source}.${written}`.replaceAll("..", ".");
  });
}

function withoutGaps(dottedName: string): string {
  return dottedName.replaceAll(/[\s\\]/g, "");
}

function spellReference({ itemId, area, name, column }: Reference): string {
  const local = area === "Files" ? `Files/${name}` : name;
  const target = itemId === null ? local : objectId(itemId, name, area ?? "Tables");
  return column === null ? `$${target}` : `$${target}[${column}]`;
}

function prohibitsRebuild({ text, language }: ProjectDocument): boolean {
  const header = text.includes("Prohibit") ? readHeader(text, language) : null;
  return !!header?.ok && flagOf(fieldsOf(header), "Prohibit rebuild", false);
}
