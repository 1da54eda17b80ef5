import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { FileVersion } from "../../../shared/api/backend.ts";
import { MAX_DOCUMENT_BYTES, MAX_DOCUMENT_SIZE } from "../../../shared/document/size-limit.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "./file-errors.ts";

/** The `hash` of a `FileVersion` with this content. */
export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Null where there is no such file. Refuses what could not be edited and written back unharmed. */
export function readFileVersion(file: string): Promise<FileVersion | null> {
  const name = basename(file);
  return explainingFailure(`read ${name}`, async () => {
    const entry = await unlessMissing(stat(file));
    if (!entry) return null;
    if (!entry.isFile()) throw new Refusal("not-a-file", `${name} is not a file. Name a file instead.`);
    requireEditableSize(name, entry.size);
    const bytes = await unlessMissing(readFile(file));
    return bytes && { text: decodeText(name, bytes), hash: hashOf(bytes) };
  });
}

/** A document's text, with its byte order mark. Refuses bytes that decoding would change. */
export function decodeText(name: string, bytes: Buffer): string {
  requireEditableSize(name, bytes.length);
  if (!isUtf8(bytes)) throw new Refusal("not-utf8", `${name} is not UTF-8 text. Save it as UTF-8 in another editor.`);
  return bytes.toString("utf8");
}

/** Refuses a text that `readFileVersion` would not give back. */
export function requireStorable(name: string, text: string): void {
  requireEditableSize(name, Buffer.byteLength(text));
  if (/\p{Surrogate}/u.test(text)) {
    throw new Refusal("not-utf8", `${name} holds half of a character, which UTF-8 cannot store. Remove it.`);
  }
}

function requireEditableSize(name: string, bytes: number): void {
  if (bytes > MAX_DOCUMENT_BYTES) {
    throw new Refusal(
      "too-large",
      `${name} is over the limit of ${MAX_DOCUMENT_SIZE} for a document. Shorten it or split it.`,
    );
  }
}

/** Refuses with `changed-on-disk` unless the file still has that hash. */
export async function requireUnchanged(file: string, hash: string): Promise<void> {
  const bytes = await unlessMissing(readFile(file));
  if (!bytes || hashOf(bytes) !== hash) {
    throw new Refusal("changed-on-disk", `${basename(file)} has just changed on disk. Look at it and try again.`);
  }
}
