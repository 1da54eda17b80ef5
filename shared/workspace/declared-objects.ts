import { classNameOf } from "../document/names.ts";
import { isValidation } from "../project/claims.ts";
import type { BuildFacts, DeclaredShortcut, Project, ProjectDocument, ProjectFile } from "../project/model.ts";
import { IDENTITY_COLUMNS, identityOf, type CatalogueRow } from "./catalogue.ts";
import type { BuildObject, DeclaredObject, DeclaredRows } from "./objects.ts";
import {
  documentSignature,
  importedHelpers,
  salted,
  shortcutSignature,
  type HashOf,
  type Sha256,
} from "./signatures.ts";

/** The versions of Weaver 0.10's generators of loads. All its others are at 1. */
const LOAD_VERSIONS = { tsql: 23, spark: 9 };

/** Where Weaver deploys a Lakehouse's code. */
const RUNTIME_FOLDER = "_/Load";

/** One line of the Registry, before its signature is salted. */
interface Registration {
  readonly schema: string;
  readonly object: string;
  readonly type: string;
  readonly role: string;
  readonly signature: string;
  readonly version?: number;
}

/** Whether a path is that of a file under a Lakehouse's lib/. */
export function isLibraryPath(path: string): boolean {
  return /^Lakehouse\/[^/]+\/lib\//.test(path);
}

/** All that a project gives a Build to install, each with the rows that Weaver would publish for it. */
export function declaredObjects(project: Project, hashOf: HashOf, sha256: Sha256): DeclaredObject[] {
  function declare(object: BuildObject, registrations: Registration[], others?: Partial<DeclaredRows>): DeclaredObject {
    const [itemType = "", itemName = ""] = object.itemId.split("/");
    const Registry = registrations.map(({ schema, object: name, type, role, signature, version = 1 }) => ({
      ...identityRow([itemType, itemName, schema, name]),
      "Object type": type,
      "Object role": role,
      Signature: salted(signature, version, sha256),
    }));
    const rows = { TestDictionary: [], Dependency: [], Registry, ...others };
    return { ...object, rows, rowsHash: sha256(JSON.stringify(rows)), prohibitsRebuild: false };
  }

  function ofDocument(document: ProjectDocument, file: ProjectFile): DeclaredObject {
    const { id, itemId, name, kind, path } = document;
    const facts = project.buildFactsOf(document);
    const imported = importedHelpers(project, file);
    const signature = documentSignature(file, imported, hashOf, sha256);
    const upstream = facts.edges.flatMap(({ named }) => named ?? []);
    const helpers = imported.map(({ entry }) => entry.path);
    const data = isValidation(document) ? [] : [inPlace(id, kind, "Data", signature)];
    const declared = declare(
      { id, itemId, name, kind, path, signature, upstream, reads: facts.reads, helpers },
      [...data, ...runnableForm(document, hashOf(file))],
      {
        TestDictionary: isValidation(document) ? [dictionaryRow(document, facts, signature)] : [],
        Dependency: dependencyRows(id, facts, signature),
      },
    );
    return { ...declared, prohibitsRebuild: facts.prohibitsRebuild };
  }

  function ofShortcut({ itemId, entry: { path } }: ProjectFile, shortcut: DeclaredShortcut): DeclaredObject {
    const { id, name, logical, target } = shortcut;
    const signature = shortcutSignature(itemId, shortcut, sha256);
    const type = { table: "Table", view: "View", folder: "Folder", schema: "Schema" }[shortcut.type];
    const upstream = logical ? [target] : [];
    const object: BuildObject = {
      id,
      itemId,
      name,
      kind: "Shortcut",
      path,
      signature,
      upstream,
      reads: upstream,
      helpers: [],
    };
    return declare(object, [inPlace(id, type, "Shortcut", signature)]);
  }

  function ofCode(file: ProjectFile): DeclaredObject {
    const { itemId, procedure, entry } = file;
    const [signature, within] = [hashOf(file), entry.path.slice(itemId.length + 1)];
    const common = { itemId, path: entry.path, signature, upstream: [], reads: [], helpers: [] };
    if (procedure === null) {
      return declare({ ...common, id: entry.path, name: within, kind: "File" }, [deployed(within, "Load", signature)]);
    }
    return declare({ ...common, id: `${itemId}/programmables/${procedure}`, name: procedure, kind: "Programmable" }, [
      inPlace(`${itemId}/${procedure}`, "Stored procedure", "Programmable", signature),
    ]);
  }

  const documents = new Map(project.documents.map((document) => [document.path, document]));
  return project.files().flatMap((file) => {
    const { kind, path } = file.entry;
    const document = documents.get(path);
    if (document) return [ofDocument(document, file)];
    if (kind !== "folder" && (file.procedure !== null || isLibraryPath(path))) return [ofCode(file)];
    return file.shortcuts.map((shortcut) => ofShortcut(file, shortcut));
  });
}

/** The module or procedure that runs a document. A View has none, and nor has DAX, which runs from the catalogue. */
function runnableForm({ kind, language, name, declaration }: ProjectDocument, signature: string): Registration[] {
  if (language === "dax" || (declaration && !declaration.hasLoadProcedure)) return [];
  const role = isValidation({ kind }) ? kind : "Load";
  const version = role === "Load" && language !== "python" ? LOAD_VERSIONS[language] : 1;
  if (language === "tsql") {
    return [{ schema: "_", object: `${role} ${name}`, type: "Stored procedure", role, signature, version }];
  }
  const folder = { Assumption: "assumptions", Test: "tests", Table: "Tables", View: "Tables", Folder: "Files" }[kind];
  return [{ ...deployed(`${folder}/${classNameOf(name)}.py`, role, signature), version }];
}

function inPlace(id: string, type: string, role: string, signature: string): Registration {
  const [, , schema, object] = identityOf(id);
  return { schema, object, type, role, signature };
}

function deployed(within: string, role: string, signature: string): Registration {
  const cut = within.lastIndexOf("/");
  const schema = `${RUNTIME_FOLDER}/${within.slice(0, cut)}`;
  return { schema, object: within.slice(cut + 1), type: "File", role, signature };
}

function identityRow(values: readonly string[]): CatalogueRow {
  return Object.fromEntries(IDENTITY_COLUMNS.map((column, index) => [column, values[index] ?? null]));
}

function dictionaryRow({ id, kind, description }: ProjectDocument, facts: BuildFacts, signature: string): CatalogueRow {
  return {
    ...identityRow(identityOf(id)),
    "Test type": kind,
    Description: description,
    "Description reference": facts.descriptionReference,
    "Primary key": facts.primaryKey.join(", ") || null,
    Signature: signature,
  };
}

function dependencyRows(id: string, { edges }: BuildFacts, signature: string): CatalogueRow[] {
  const [itemType, itemName, schema, object] = identityOf(id);
  return edges.map(({ reference, producer }) => {
    const referenced = producer === null ? null : identityOf(producer);
    return {
      "Item type": itemType,
      "Item name": itemName,
      "Referencing schema name": schema,
      "Referencing object name": object,
      "Dependency reference": reference,
      "Referenced item type": referenced?.[0] ?? null,
      "Referenced item name": referenced?.[1] ?? null,
      "Referenced schema name": referenced?.[2] ?? null,
      "Referenced object name": referenced?.[3] ?? null,
      Signature: signature,
    };
  });
}
