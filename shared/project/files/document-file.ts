import { analyseDocument } from "../../document/analyse-document.ts";
import { error, FILE_START, type Finding } from "../../document/finding.ts";
import type { Fix } from "../../document/fix.ts";
import { nameInStem, objectId } from "../../document/identity.ts";
import { ITEM_LANGUAGES, type DocumentKind } from "../../document/kinds.ts";
import type { Expectation } from "../../document/rules/header-id.ts";
import type { DocumentPlace, Owner } from "../layout.ts";
import type { Content, ProjectTools } from "./file-facts.ts";
import { helpersOfDocument } from "./helper-imports.ts";
import { checkObjectName } from "./names.ts";

/** A file in an item. `text` is null where it cannot be read. */
export interface ItemFile {
  readonly path: string;
  readonly fileName: string;
  readonly text: string | null;
  readonly owner: Owner;
}

/** What shows Weaver that a file was meant as a document. */
export const ID_MARK = /(Table|View|Folder|Test|Assumption) ID:/;

/** The folder in which a Lakehouse or a Warehouse keeps a kind of document. Null where it has no such kind. */
export function homeOf(kind: string, { type, home }: Owner): string | null {
  if (kind === "Assumption" || kind === "Test") return `${home}/${kind.toLowerCase()}s`;
  if (type === "Warehouse") return kind === "Folder" ? null : home;
  return `${home}/${kind === "Folder" ? "Files" : "Tables"}`;
}

/** The fix that moves or renames a file. */
export function moveTo(path: string, to: string): Fix {
  const folder = to.slice(0, to.lastIndexOf("/") + 1);
  const isRenamed = path.slice(0, path.lastIndexOf("/") + 1) === folder;
  return { kind: "move", title: isRenamed ? `Rename to ${to.slice(folder.length)}` : `Move to ${folder}`, to };
}

/** Reads a file that sits where a document does. However broken it is, it has an identity. */
export function readDocumentFile(file: ItemFile, place: DocumentPlace, tools: ProjectTools): Content {
  const { path, fileName, text, owner } = file;
  const { language } = place;
  const stem = fileName.slice(0, fileName.lastIndexOf("."));
  const spelledName = nameInStem(stem, language);
  const name = spelledName ?? stem.replace("__", ".");
  const expected: Expectation = { kinds: kindsFor(place, text), language, name: spelledName, path };
  const analysis = text === null ? null : analyseDocument(text, expected, tools.pythonParser);

  const declared = analysis?.header?.id;
  const kind = declared && expected.kinds.includes(declared.kind) ? declared.kind : expected.kinds[0];
  const span = declared?.span ?? FILE_START;
  const document = { id: identify(owner, kind, name), name, kind, language, span, analysis };
  const findings = [
    ...checkLanguage(owner, place),
    ...(spelledName === null ? [badFileName(file, name, place)] : checkObjectName(name, document.id, span)),
    ...(analysis?.findings ?? []),
  ];
  if (language !== "python" || text === null) return { document, findings };
  return { document, findings, helpers: helpersOfDocument(path, text, tools.pythonParser) };
}

function kindsFor({ kind }: DocumentPlace, text: string | null): Expectation["kinds"] {
  if (kind !== "Table") return [kind];
  return ID_MARK.exec(text ?? "")?.[1] === "View" ? ["View", "Table"] : ["Table", "View"];
}

function identify(owner: Owner, kind: DocumentKind, name: string): string {
  if (kind === "Assumption" || kind === "Test") return `${owner.id}/${name}`;
  return objectId(owner.id, name, kind === "Folder" ? "Files" : "Tables");
}

function checkLanguage(owner: Owner, { kind, language }: DocumentPlace): Finding[] {
  if (!ITEM_LANGUAGES[owner.type].includes(language)) {
    return [
      error("wrong-language", FILE_START, "A Warehouse runs only T-SQL. Rewrite this, or move it to a Lakehouse."),
    ];
  }
  if (kind !== "Folder" || language === "python") return [];
  return [
    error("wrong-language", FILE_START, "Files/ holds Folders, which are written in Python. Move or rewrite this."),
  ];
}

function badFileName({ path, fileName }: ItemFile, name: string, { language }: DocumentPlace): Finding {
  const suffix = fileName.slice(fileName.lastIndexOf("."));
  const separator = language === "python" ? "__" : ".";
  const repaired = name.replace(".", separator);
  const isRepairable = nameInStem(repaired, language) !== null && !/[/\\:]/.test(repaired);
  const fixes = isRepairable ? [moveTo(path, `${path.slice(0, -fileName.length)}${repaired}${suffix}`)] : [];
  const advice = !isRepairable
    ? `with one ${separator} and no ${language === "python" ? "other dot" : "__"}`
    : `here ${repaired}${suffix}`;
  return error(
    "invalid-file-name",
    FILE_START,
    `Rename this file to the form Schema${separator}Object${suffix}, ${advice}.`,
    ...fixes,
  );
}
