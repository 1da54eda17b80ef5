import { error, FILE_START, warning } from "../../document/finding.ts";
import { twoPartName } from "../../document/identity.ts";
import { placeOf, type Place } from "../layout.ts";
import type { ProjectEntry, UnreadableEntry } from "../model.ts";
import { isOwnFile } from "../own-files.ts";
import { readDocumentFile, type ItemFile } from "./document-file.ts";
import type { Content, FileFacts, ProjectTools } from "./file-facts.ts";
import { readHelper } from "./helper-imports.ts";
import { readLooseSource, readLooseStructure, readStray } from "./misplaced.ts";
import { checkCharacters, checkLogicalName, checkObjectName, checkQualifiedName } from "./names.ts";
import { checkProgrammable } from "./programmable.ts";
import { readPythonShortcuts } from "./python-shortcuts.ts";
import { checkSchemaFile } from "./schema-file.ts";
import type { ShortcutsFile } from "./shortcut.ts";
import { readModelTables } from "./tmdl.ts";
import { readYamlShortcuts } from "./yaml-shortcuts.ts";

const NOTHING: Content = { findings: [] };

/** Reads one entry and applies every rule that needs no other. */
export function analyseEntry(entry: ProjectEntry, tools: ProjectTools): FileFacts {
  const { path } = entry;
  const isFolder = entry.kind === "folder";
  const place = placeOf(path, isFolder);
  const text = entry.kind === "text" ? entry.text : null;
  const content =
    place.role === "stray" ? readStray(path, isFolder, place, place.owner) : readContent(path, text, place, tools);
  const facts = { ...content, path, isFolder, role: place.role, owner: place.owner, text, readFault: null };
  return entry.kind === "unreadable" ? withReadFault(facts, entry) : facts;
}

/** Weaver has no size limit, fails on whatever it cannot copy, and decodes only the files that it parses. */
function withReadFault(unread: FileFacts, { code, message, misread }: UnreadableEntry): FileFacts {
  const facts = misread ? { ...unread, misreadText: misread.text } : unread;
  const span = misread ? { from: misread.offset, to: misread.offset + 1 } : FILE_START;
  const { role } = facts;
  const isTooLarge = code === "file-too-large";
  const fault = (isTooLarge ? warning : error)(code, span, message);
  const isUndecoded = code === "file-not-utf8";
  if (role === "stray" || (role.startsWith("loose") && (isTooLarge || isUndecoded))) return facts;
  if (role === "other" && isOwnFile(facts.path) && (isTooLarge || isUndecoded)) return facts;
  if (isUndecoded && role === "helper") return { ...facts, helperFault: fault };
  if (isUndecoded && (role === "tmdl" || role === "power-bi-json")) return { ...facts, encodingFault: fault };
  return { ...facts, readFault: fault, findings: [fault, ...facts.findings] };
}

function readContent(path: string, text: string | null, place: Place, tools: ProjectTools): Content {
  const { owner } = place;
  if (place.role === "loose-source") return readLooseSource(path, text ?? "", owner, tools);
  if (place.role === "loose-structure") return readLooseStructure(path, text ?? "");
  if (!owner) return NOTHING;
  const file = { path, fileName: path.slice(path.lastIndexOf("/") + 1), text, owner };
  switch (place.role) {
    case "document":
      return readDocumentFile(file, place, tools);
    case "schema":
      return readSchemaFile(file);
    case "programmable":
      return readProgrammable(file);
    case "python-shortcuts":
      return withCheckedNames(readPythonShortcuts(text ?? "", owner.id, tools.pythonParser));
    case "yaml-shortcuts":
      return withCheckedNames(readYamlShortcuts(text ?? "", owner.id));
    case "helper":
      return readHelper(path, text ?? "", tools.pythonParser);
    case "tmdl":
      return { findings: [], modelTables: readModelTables(text ?? "") };
    default:
      return NOTHING;
  }
}

function readSchemaFile({ fileName, text }: ItemFile): Content {
  const schema = fileName.slice(0, -".yml".length);
  const checkName = schema.includes(".") ? checkLogicalName : checkQualifiedName;
  return {
    schema,
    findings: [...checkName(schema, FILE_START), ...(text === null ? [] : checkSchemaFile(text, schema))],
  };
}

function readProgrammable({ fileName, text }: ItemFile): Content {
  const procedure = fileName.slice(0, -".sql".length);
  if (twoPartName(procedure) === null) {
    return { findings: [error("invalid-file-name", FILE_START, "Rename this file to the form Schema.Procedure.sql.")] };
  }
  const findings = text === null ? [] : checkProgrammable(text, procedure);
  return { procedure, findings: [...checkQualifiedName(procedure, FILE_START, checkCharacters), ...findings] };
}

function withCheckedNames({ shortcuts, findings }: ShortcutsFile): Content {
  return {
    shortcuts,
    findings: [
      ...findings,
      ...shortcuts.flatMap(({ type, name, id, span }) =>
        type === "schema" ? checkLogicalName(name, span) : checkObjectName(name, id, span),
      ),
    ],
  };
}
