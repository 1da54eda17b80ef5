import { analyseDocument } from "../../document/analyse-document.ts";
import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { nameInStem, objectId } from "../../document/identity.ts";
import { ITEM_LANGUAGES, type DocumentKind } from "../../document/kinds.ts";
import type { Expectation } from "../../document/rules/header-id.ts";
import { withArticle } from "../../document/spelling.ts";
import { languageOf, type DocumentPlace, type Owner } from "../layout.ts";
import type { Content, ProjectTools } from "./file-facts.ts";
import { checkQualifiedName } from "./names.ts";

/** A file in an item. `text` is null where it cannot be read. */
export interface ItemFile {
  readonly fileName: string;
  readonly text: string | null;
  readonly owner: Owner;
}

const ID_MARK = /(Table|View|Folder|Test|Assumption) ID:/;
const HOME_FOLDERS = new Map([
  ["Table", "Tables/"],
  ["View", "Tables/"],
  ["Folder", "Files/"],
  ["Test", "tests/"],
  ["Assumption", "assumptions/"],
]);

/** Reads a file that sits where a document does. However broken it is, it has an identity. */
export function readDocumentFile(file: ItemFile, place: DocumentPlace, tools: ProjectTools): Content {
  const { fileName, text, owner } = file;
  const { language } = place;
  const stem = fileName.slice(0, fileName.lastIndexOf("."));
  const spelledName = nameInStem(stem, language);
  const name = spelledName ?? stem.replace("__", ".");
  const expected: Expectation = { kinds: kindsFor(place, text), language, name: spelledName };
  const analysis = text === null ? null : analyseDocument(text, expected, tools.pythonParser);

  const declared = analysis?.header?.id;
  const kind = declared && expected.kinds.includes(declared.kind) ? declared.kind : expected.kinds[0];
  const span = declared?.span ?? FILE_START;
  const document = { id: identify(owner, kind, name), name, kind, language, span, analysis };
  const findings = [
    ...checkLanguage(owner, place),
    ...(spelledName === null ? [badFileName(fileName, name, place)] : checkQualifiedName(name, span)),
    ...(analysis?.findings ?? []),
  ];
  return { document, findings };
}

/**
 * Reads Python or SQL from a place that Weaver passes over, which is an error only if it holds an ID key.
 * A Table in the older layout still counts as a document, so that whatever reads it is not blamed as well.
 */
export function readLooseSource(path: string, text: string, owner: Owner | null, tools: ProjectTools): Content {
  const mark = ID_MARK.exec(text);
  if (!mark) return { findings: [] };
  const [written, kind = ""] = mark;
  const fileName = path.slice(path.lastIndexOf("/") + 1);
  const isObject = kind === "Table" || kind === "View";
  const folder = isObject && owner?.type === "Warehouse" ? "" : HOME_FOLDERS.get(kind);
  const destination = owner ? `to ${owner.home}/${folder}${fileName}` : "into a Lakehouse or a Warehouse";
  const message = `This declares ${withArticle(kind)}, and Weaver does not take one from here. Move it ${destination}.`;
  const findings = [error("misplaced-file", { from: mark.index, to: mark.index + written.length }, message)];
  const language = owner && languageOf(owner.type, fileName);
  if (!owner || !language || !isObject || path !== `${owner.home}/${fileName}`) return { findings };
  return {
    ...readDocumentFile({ fileName, text, owner }, { role: "document", kind: "Table", language }, tools),
    findings,
  };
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

function badFileName(fileName: string, name: string, { language }: DocumentPlace): Finding {
  const suffix = fileName.slice(fileName.lastIndexOf("."));
  const separator = language === "python" ? "__" : ".";
  const repaired = name.replace(".", separator);
  const advice =
    nameInStem(repaired, language) === null
      ? `with one ${separator} and no ${language === "python" ? "other dot" : "__"}`
      : `here ${repaired}${suffix}`;
  return error(
    "invalid-file-name",
    FILE_START,
    `Rename this file to the form Schema${separator}Object${suffix}, ${advice}.`,
  );
}
