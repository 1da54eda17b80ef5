import { isAscii, isUtf8 } from "node:buffer";
import { readSync } from "node:fs";
import { answerTo, choice, type SampleAnswer, type SampleChoice } from "../../../shared/preview/question.ts";
import { unreadable } from "./conversion.ts";

/** How a file's bytes are to be read. */
export interface Encoding {
  /** As `TextDecoder` calls it. */
  readonly name: string;
  readonly notes: readonly string[];
}

const CHUNK_BYTES = 1 << 19;

const CODE_PAGES = [
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1257", "Baltic"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Japanese"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
] as const;

/** What Western text in Windows-1252 does not hold, as patterns over its bytes. */
const NOT_WESTERN = new RegExp(
  [
    // No character at all.
    String.raw`[\x81\x8d\x8f\x90\x9d]`,
    // A word in another script.
    String.raw`[\xc0-\xff]{4}|[\xa1-\xbf\xd7\xf7][\x80-\xff]{3}`,
    // A character of UTF-8.
    String.raw`[\xc2-\xc5][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}`,
    // A sign or a capital inside a word, which is how another code page's letters come out.
    String.raw`[A-Za-z][\x82-\x84\x86-\x8c\x8e\x98\x9b\x9f\xa1-\xac\xaf\xb1-\xb3\xb6\xb8\xb9\xbc-\xde][a-z]`,
    String.raw`[\x83\x86-\x89\xa3\xa5\xaf\xb3\xb9][a-z\xe0-\xff]{2}`,
  ].join("|"),
);

/** A byte order mark decides, then valid UTF-8, then an answer. Windows-1252 is taken where the text looks Western. */
export function detectEncoding(descriptor: number, label: string, answers: readonly SampleAnswer[]): Encoding {
  const [start = Buffer.alloc(0)] = chunksOf(descriptor);
  const unicode = markedEncoding(start, label) ?? unmarkedUtf16(start);
  if (unicode) return { name: unicode, notes: [] };
  // An answer about an earlier file must not garble the UTF-8 that has replaced it.
  if (isAllUtf8(descriptor)) return { name: "utf-8", notes: [] };
  const settled = answerTo(answers, "encoding");
  if (settled !== null) return { name: knownEncoding(settled, label), notes: [] };

  let example: string | undefined;
  let offset = 0;
  for (const chunk of chunksOf(descriptor)) {
    const bytes = isAscii(chunk) ? "" : chunk.toString("latin1");
    const doubt = bytes.search(NOT_WESTERN);
    if (doubt !== -1) {
      const problem = "this is not UTF-8 text, and its encoding is not certain. Choose one, or save the file as UTF-8.";
      throw unreadable(label, placeOf(descriptor, offset + doubt), problem, readingsOf(wordAt(bytes, doubt)));
    }
    if (bytes) example ??= decoded(wordAt(bytes, bytes.search(/[\x80-\xff]/)), "windows-1252");
    offset += chunk.length;
  }
  const note = `it is not UTF-8, and was read as Windows-1252, which gives ${JSON.stringify(example)}.`;
  return { name: "windows-1252", notes: [note] };
}

/** A file from its start, in pieces that never end inside a character of UTF-8. Each overwrites the last. */
export function* chunksOf(descriptor: number): Generator<Buffer, undefined> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (
    let position = 0, length;
    (length = readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
    position += length
  ) {
    if (length === CHUNK_BYTES) length = wholeLength(buffer);
    yield buffer.subarray(0, length);
  }
}

function isAllUtf8(descriptor: number): boolean {
  for (const chunk of chunksOf(descriptor)) if (!isUtf8(chunk)) return false;
  return true;
}

function wholeLength(bytes: Buffer): number {
  const lead = bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc0);
  return lead === -1 ? bytes.length : bytes.length - 3 + lead;
}

function markedEncoding(start: Buffer, label: string): string | null {
  const mark = start.toString("hex", 0, 4);
  if (mark === "fffe0000" || mark === "0000feff") throw unreadable(label, null, "it is UTF-32. Save it as UTF-8.");
  if (mark === "504b0304" || mark === "d0cf11e0" || mark.startsWith("1f8b")) {
    throw unreadable(
      label,
      null,
      "it is a workbook or an archive, not text. Give it its right extension, or unpack it.",
    );
  }
  if (mark.startsWith("fffe")) return "utf-16le";
  if (mark.startsWith("feff")) return "utf-16be";
  return mark.startsWith("efbbbf") ? "utf-8" : null;
}

/** Separators, digits and line ends have a zero byte in UTF-16, always on the same side. */
function unmarkedUtf16(start: Buffer): string | null {
  const bytes = start.subarray(0, 4096);
  const zeros = (side: number): number => bytes.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(2, bytes.length / 16, Math.min(even, odd) * 4)) return null;
  return odd > even ? "utf-16le" : "utf-16be";
}

function knownEncoding(name: string, label: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    const choices = CODE_PAGES.map(([page, region]) => choice(`${region} (${page})`, "encoding", page));
    throw unreadable(label, null, `${JSON.stringify(name)} is not a known encoding.`, choices);
  }
}

function wordAt(bytes: string, index: number): Buffer {
  const before = /[\w\x80-\xff]*$/.exec(bytes.slice(Math.max(0, index - 40), index))?.[0] ?? "";
  const after = /^[@-\xff]*/.exec(bytes.slice(index, index + 24))?.[0] ?? "";
  return Buffer.from(before + after, "latin1");
}

function decoded(word: Buffer, encoding: string): string {
  return new TextDecoder(encoding).decode(word, { stream: true });
}

function readingsOf(word: Buffer): SampleChoice[] {
  return CODE_PAGES.flatMap(([page, region]) => {
    const text = decoded(word, page);
    return /[\x80-\x9f\uFFFD]/.test(text) ? [] : [choice(`${region} (${page}): ${text}`, "encoding", page)];
  });
}

/** Columns are not known before the text is, so this counts along the line. */
function placeOf(descriptor: number, offset: number): string {
  let [line, lineStart, position, previous] = [1, 0, 0, 0];
  for (const chunk of chunksOf(descriptor)) {
    for (const byte of chunk.subarray(0, offset - position)) {
      position++;
      if (byte === 0x0d || (byte === 0x0a && previous !== 0x0d)) line++;
      if (byte === 0x0d || byte === 0x0a) lineStart = position;
      previous = byte;
    }
    if (position === offset) break;
  }
  return `line ${line}, character ${offset - lineStart + 1}`;
}
