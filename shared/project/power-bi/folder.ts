import { error, FILE_START } from "../../document/finding.ts";
import { BYTE_ORDER_MARK } from "../../text.ts";
import type { FileFacts } from "../files/file-facts.ts";
import type { Problem } from "../model.ts";
import { locate } from "../problems.ts";

/** A Power BI project or a standalone model, and the problems that the rules which read it add to. */
export interface Folder {
  readonly path: string;
  /** Its files by path, in order, without its validations. */
  readonly files: ReadonlyMap<string, FileFacts>;
  readonly problems: Problem[];
}

/** Reports a file or a folder as a whole, or else the first place where the file holds `written`. */
export function report(folder: Folder, code: string, path: string, message: string, written?: string): null {
  const text = folder.files.get(path)?.text ?? "";
  const from = written === undefined ? -1 : text.indexOf(written);
  const span = from === -1 ? FILE_START : { from, to: from + (written?.length ?? 0) };
  folder.problems.push(...locate([error(code, span, message)], { path, text }));
  return null;
}

/** Reports a file that Weaver decodes and that is not UTF-8. */
export function requireText(folder: Folder, file: FileFacts): void {
  if (file.encodingFault) folder.problems.push(...locate([file.encodingFault], file));
}

/** The JSON of a file that must be there. Null, with the reason reported, where it cannot be had. */
export function readJson(folder: Folder, path: string): { readonly value: unknown } | null {
  const file = folder.files.get(path);
  if (!file) {
    const message = `This has no ${nameOf(path)}. Save it again from Power BI Desktop, as a project.`;
    return report(folder, "power-bi-incomplete", parentOf(path), message);
  }
  requireText(folder, file);
  if (file.text === null) return null;
  try {
    return { value: JSON.parse(file.text.slice(file.text.startsWith(BYTE_ORDER_MARK) ? 1 : 0)) };
  } catch {
    return report(
      folder,
      "power-bi-invalid",
      path,
      "This is not JSON. Repair it, or save it again from Power BI Desktop.",
    );
  }
}

/** What JSON holds under these keys, one inside another. */
export function dig(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => new Map(Object.entries(inner ?? {})).get(key), value);
}

/** A relative path as seen from a folder, without `.` and `..`. */
export function resolvePath(folder: string, relative: string): string {
  const parts = relative.startsWith("/") ? [""] : folder.split("/");
  for (const part of relative.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A path's last part. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder that a path is in. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
