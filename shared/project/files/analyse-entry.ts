import { error, FILE_START, warning, type Finding } from "../../document/finding.ts";
import { twoPartName } from "../../document/identity.ts";
import { didYouMean } from "../../document/spelling.ts";
import { ITEM_FOLDERS, placeOf, type Place } from "../layout.ts";
import type { ProjectEntry } from "../model.ts";
import { readDocumentFile, readLooseSource, type ItemFile } from "./document-file.ts";
import type { Content, FileFacts, ProjectTools } from "./file-facts.ts";
import { checkLogicalName, checkQualifiedName } from "./names.ts";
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
  const content = readContent(path, text, place, tools);
  const readFault = checkReadable(entry, place);
  const findings = readFault ? [readFault, ...content.findings] : content.findings;
  return { ...content, path, isFolder, role: place.role, owner: place.owner, text, readFault, findings };
}

function checkReadable(entry: ProjectEntry, { role }: Place): Finding | null {
  if (entry.kind !== "unreadable" || role === "stray") return null;
  // Weaver has no size limit, and decodes only the files that it parses.
  const isParsed = role !== "loose-source" && role !== "loose-structure" && role !== "tmdl";
  const isWeaversLimit = entry.code !== "file-too-large" && (isParsed || entry.code !== "file-not-utf8");
  if (!isWeaversLimit && role.startsWith("loose")) return null;
  return (isWeaversLimit ? error : warning)(entry.code, FILE_START, entry.message);
}

function readContent(path: string, text: string | null, place: Place, tools: ProjectTools): Content {
  const { owner } = place;
  if (place.role === "stray") return { findings: [error(place.code, FILE_START, place.message)] };
  if (place.role === "loose-source") return readLooseSource(path, text ?? "", owner, tools);
  if (place.role === "loose-structure") return { findings: checkLooseStructure(path, text ?? "") };
  if (!owner) return NOTHING;
  const file = { fileName: path.slice(path.lastIndexOf("/") + 1), text, owner };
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
    case "tmdl":
      return { findings: [], modelTables: readModelTables(text ?? "") };
    default:
      return NOTHING;
  }
}

function checkLooseStructure(path: string, text: string): Finding[] {
  const [top = ""] = path.split("/");
  const mark = (/\/schemas\/[^/]*$/.test(path) ? /Schema ID:/ : /from weaver import Shortcut|logical:|physical:/).exec(
    text,
  );
  if (!mark) return [];
  const advice = didYouMean(top, ITEM_FOLDERS) || " Move it under Lakehouse/ or Warehouse/, or into _ignore/.";
  const span = { from: mark.index, to: mark.index + mark[0].length };
  return [error("misplaced-file", span, `This belongs to an item, and ${top}/ holds no such items.${advice}`)];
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
  return { procedure, findings: [...checkQualifiedName(procedure, FILE_START), ...findings] };
}

function withCheckedNames({ shortcuts, findings }: ShortcutsFile): Content {
  return {
    shortcuts,
    findings: [...findings, ...shortcuts.flatMap(({ name, span }) => checkQualifiedName(name, span))],
  };
}
