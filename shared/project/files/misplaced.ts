import { error, FILE_START } from "../../document/finding.ts";
import type { Fix } from "../../document/fix.ts";
import { twoPartName } from "../../document/identity.ts";
import { ITEM_LANGUAGES } from "../../document/kinds.ts";
import { fileNameOf } from "../../document/names.ts";
import { didYouMean, withArticle } from "../../document/spelling.ts";
import { isShortcutsName, ITEM_FOLDERS, languageOf, placeOf, type Owner, type Stray } from "../layout.ts";
import { homeOf, ID_MARK, moveTo, readDocumentFile } from "./document-file.ts";
import type { Content, ProjectTools } from "./file-facts.ts";

/** A file or folder that Weaver refuses for its path alone. */
export function readStray(path: string, isFolder: boolean, { code, message }: Stray, owner: Owner | null): Content {
  if (isFolder) return { findings: [error(code, FILE_START, message)] };
  const parts = path.split("/");
  const fileName = parts.at(-1) ?? "";
  const name = /^(?:Tables|Files)$/.test(parts[2] ?? "") ? nameInFile(fileName) : null;
  // Hiding a file that declares things would only move the problem to those that use them.
  const fixes = isShortcutsName(fileName) ? [] : [...properPlace(path, owner), ...intoIgnored(parts, owner)];
  return {
    findings: [error(code, FILE_START, message, ...fixes)],
    ...(name !== null && { misplacedName: name }),
    ...(isShortcutsName(fileName) && { shortcuts: [] }),
  };
}

/**
 * Reads Python or SQL from a place that Weaver passes over, which is an error only if it holds an ID key.
 * A Table in the older layout still counts as a document, so that it can be opened and previewed.
 */
export function readLooseSource(path: string, text: string, owner: Owner | null, tools: ProjectTools): Content {
  const fileName = path.slice(path.lastIndexOf("/") + 1);
  const mark = ID_MARK.exec(text);
  if (!mark) return { findings: [] };
  const [written, kind = ""] = mark;
  const language = owner && languageOf(owner.type, fileName);
  const home = owner && language && ITEM_LANGUAGES[owner.type].includes(language) ? homeOf(kind, owner) : null;
  const advice = home ? `to ${home}/${fileName}` : `into ${owner ? "a Lakehouse" : "a Lakehouse or a Warehouse"}`;
  const message = `This declares ${withArticle(kind)}, and Weaver does not take one from here. Move it ${advice}.`;
  const fixes = [...(home ? [moveTo(path, `${home}/${fileName}`)] : []), ...intoIgnored(path.split("/"), owner)];
  const findings = [error("misplaced-file", { from: mark.index, to: mark.index + written.length }, message, ...fixes)];
  const misplacedName = kind === "Assumption" || kind === "Test" ? null : nameInFile(fileName);
  if (misplacedName === null) return { findings };
  if (!owner || !language || kind === "Folder" || path !== `${owner.home}/${fileName}`)
    return { findings, misplacedName };
  const place = { role: "document", kind: "Table", language } as const;
  return { ...readDocumentFile({ path, fileName, text, owner }, place, tools), findings, misplacedName };
}

/** A schema or shortcuts file outside the item folders shows that an item's folder is misnamed. */
export function readLooseStructure(path: string, text: string): Content {
  const parts = path.split("/");
  const [top = ""] = parts;
  const mark = (parts.at(-2) === "schemas" ? /Schema ID:/ : /from weaver import Shortcut|logical:|physical:/).exec(
    text,
  );
  if (!mark) return { findings: [] };
  const advice = didYouMean(top, ITEM_FOLDERS) || " Move it under Lakehouse/ or Warehouse/, or into _ignore/.";
  const span = { from: mark.index, to: mark.index + mark[0].length };
  const message = `This belongs to an item, and ${top}/ holds no such items.${advice}`;
  return { findings: [error("misplaced-file", span, message, ...intoIgnored(parts, null))] };
}

function nameInFile(fileName: string): string | null {
  const [, stem] = /^(.*)\.(?:sql|py)$/.exec(fileName) ?? [];
  return stem === undefined ? null : twoPartName(stem.replace("__", "."));
}

/** The nearest place that would take the file: with its suffix put right, or in a folder above. */
function properPlace(path: string, owner: Owner | null): Fix[] {
  const parts = path.split("/");
  const written = parts.pop() ?? "";
  const fileName = written.replace(/\.[^.]+$/, (suffix) => suffix.toLowerCase().replace(".yaml", ".yml"));
  const depth = owner?.definition === null ? 4 : 3;
  const isWarehouseTable = owner?.type === "Warehouse" && parts[2] === "Tables";
  const to = [...parts.slice(0, isWarehouseTable ? 2 : depth), fileName].join("/");
  const place = placeOf(to, false);
  if (!owner || to === path) return [];
  if (place.role === "schema" || place.role === "programmable") return [moveTo(path, to)];
  if (place.role !== "document" || !ITEM_LANGUAGES[owner.type].includes(place.language)) return [];
  const name = twoPartName(fileName.slice(0, fileName.lastIndexOf(".")).replace("__", "."));
  return name !== null && fileNameOf(name, place.language) === fileName ? [moveTo(path, to)] : [];
}

function intoIgnored(parts: readonly string[], owner: Owner | null): Fix[] {
  // Weaver refuses a folder of another type of item even if all that it holds is _ignore/.
  const isSound = (depth: number): boolean => placeOf(parts.slice(0, depth).join("/"), true).role !== "stray";
  const depth = [3, 2].find((each) => owner && each < parts.length && isSound(each)) ?? 0;
  const to = [...parts.slice(0, depth), "_ignore", ...parts.slice(depth)].join("/");
  return [{ kind: "move", title: "Move into _ignore/", to }];
}
