import { isUtf8 } from "node:buffer";
import { accessSync, closeSync, constants, openSync, readSync } from "node:fs";
import { MAX_DOCUMENT_BYTES, MAX_DOCUMENT_SIZE } from "../../../shared/document/size-limit.ts";
import { needsText } from "../../../shared/project/layout.ts";
import type { ProjectEntry, UnreadableEntry } from "../../../shared/project/model.ts";
import { messageOf } from "../../../shared/refusal.ts";
import { errorCodeOf } from "../files/file-errors.ts";

const REPLACEMENT = "\uFFFD";
const REPLACEMENT_BYTES = Buffer.from(REPLACEMENT);

/** Every read goes through this. Its one spare byte shows that a file is too large, without a `stat`. */
const buffer = Buffer.allocUnsafeSlow(MAX_DOCUMENT_BYTES + 1);

/** Reads an ordinary file, if Check needs its text. Null where it has gone since it was listed. */
export function readFile(root: string, path: string): ProjectEntry | null {
  const location = `${root}/${path}`;
  try {
    if (needsText(path)) return decode(path, fillBuffer(location));
    // Weaver copies every file, so it refuses any that it may not read.
    accessSync(location, constants.R_OK);
    return { kind: "listed", path };
  } catch (error) {
    return failureToRead(path, error);
  }
}

function fillBuffer(location: string): number {
  const descriptor = openSync(location, "r");
  try {
    let length = 0;
    for (let count = -1; count !== 0 && length < buffer.length; length += count) {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
    return length;
  } finally {
    closeSync(descriptor);
  }
}

function decode(path: string, length: number): ProjectEntry {
  if (length > MAX_DOCUMENT_BYTES) {
    const message = `This file is over the limit of ${MAX_DOCUMENT_SIZE}, so it is not checked. Shorten it.`;
    return unreadable(path, "file-too-large", message);
  }
  const text = buffer.toString("utf8", 0, length);
  if (length >= 4 && isUtf16(buffer)) return notUtf8(path, "This file is UTF-16. Save it as UTF-8.");
  if (!text.includes(REPLACEMENT) || isUtf8(buffer.subarray(0, length))) return { kind: "text", path, text };
  if (text.includes("\0")) return notUtf8(path, "This file is binary, and not UTF-8 text. Restore it or remove it.");

  const { offset, byte } = firstBadByte(buffer.subarray(0, length), text);
  const message = `The byte 0x${byte.toString(16).toUpperCase()} is not UTF-8. Save the file as UTF-8.`;
  return { ...notUtf8(path, message), misread: { text, offset } };
}

/** Without its byte order mark UTF-16 is often valid UTF-8, in which every other character is NUL. */
function isUtf16(bytes: Buffer): boolean {
  const [first, second] = [bytes.readUInt16BE(0), bytes.readUInt16BE(2)];
  if (first === 0xfffe || first === 0xfeff) return true;
  const both = first | second;
  return first !== 0 && second !== 0 && ((both & 0xff00) === 0 || (both & 0x00ff) === 0);
}

/** Finds the first U+FFFD that decoding made, as the file may also spell some of its own. */
function firstBadByte(bytes: Buffer, text: string): { offset: number; byte: number } {
  let byteOffset = 0;
  for (let from = 0; ;) {
    const offset = text.indexOf(REPLACEMENT, from);
    byteOffset += Buffer.byteLength(text.slice(from, offset));
    const end = byteOffset + REPLACEMENT_BYTES.length;
    if (!bytes.subarray(byteOffset, end).equals(REPLACEMENT_BYTES))
      return { offset, byte: bytes.readUInt8(byteOffset) };
    [from, byteOffset] = [offset + 1, end];
  }
}

function notUtf8(path: string, message: string): UnreadableEntry {
  return unreadable(path, "file-not-utf8", message);
}

/** The entry for a path that the system would not open. Null where nothing is there. */
export function failureToRead(path: string, error: unknown): ProjectEntry | null {
  const code = errorCodeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return null;
  const message =
    code === "EACCES" || code === "EPERM"
      ? "You lack permission to read this. Change its permissions, or remove it."
      : `This cannot be read (${messageOf(error)}). Repair it or remove it.`;
  return unreadable(path, "file-unreadable", message);
}

/** The entry for something that Check needs and cannot have. */
export function unreadable(path: string, code: string, message: string): UnreadableEntry {
  return { kind: "unreadable", path, code, message };
}
