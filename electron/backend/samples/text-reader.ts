import { closeSync, openSync, readSync } from "node:fs";
import type { Refusal } from "../../../shared/refusal.ts";
import { unreadable } from "./conversion.ts";

const CHUNK_BYTES = 1 << 20;

/** No row may be longer, in UTF-16 units. It bounds the memory that an unclosed quote can take. */
const LONGEST_ROW = 16 << 20;

const LINE_BREAK = /\r\n?|\n/g;

/** A window that slides over a text file, so that memory does not grow with the file. */
export interface TextReader {
  /** What has been read and not yet consumed. */
  readonly text: string;
  /** The line on which `text` starts. */
  readonly line: number;
  /** Adds to `text`. False at the end of the file. */
  readMore(): boolean;
  consume(length: number): void;
  /** A refusal that points at the current line. */
  fault(problem: string, column?: string): Refusal;
}

/** Reads UTF-8, or UTF-16 that has a byte order mark. It blocks, so it is for the engine's process. */
export function withTextReader<Result>(file: string, label: string, read: (reader: TextReader) => Result): Result {
  const descriptor = openSync(file, "r");
  try {
    return read(createReader(descriptor, label));
  } finally {
    closeSync(descriptor);
  }
}

function createReader(descriptor: number, label: string): TextReader {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  const encoding = encodingOf(buffer.subarray(0, readSync(descriptor, buffer, 0, 2, 0)));
  const decoder = new TextDecoder(encoding, { fatal: true });

  function decode(bytes: Buffer): string {
    try {
      return decoder.decode(bytes, { stream: bytes.length > 0 });
    } catch {
      const lenient = new TextDecoder(encoding).decode(bytes);
      // A chunk may start inside a sound character, whose remaining bytes are no fault.
      const [sound = ""] = lenient.replace(/^\uFFFD{1,3}(?=.*\uFFFD)/s, "").split("\uFFFD", 1);
      throw faultAfter(sound, "this is not UTF-8 text. Save the file as UTF-8.");
    }
  }

  function faultAfter(before: string, problem: string): Refusal {
    const line = reader.line + countLines(reader.text + before);
    return unreadable(label, `line ${line}`, problem);
  }

  const reader = {
    text: "",
    line: 1,
    readMore(): boolean {
      if (reader.text.length > LONGEST_ROW) {
        throw reader.fault("this row is over the limit of 16 MB. Look for a quote that is never closed.");
      }
      const length = readSync(descriptor, buffer);
      const more = decode(buffer.subarray(0, length));
      if (more.includes("\0")) {
        throw faultAfter(
          more.slice(0, more.indexOf("\0")),
          "this holds a NUL character. Remove it, or save the file as UTF-8.",
        );
      }
      reader.text += more;
      return length > 0;
    },
    consume(length: number): void {
      reader.line += countLines(reader.text.slice(0, length));
      reader.text = reader.text.slice(length);
    },
    fault: (problem: string, column?: string): Refusal =>
      unreadable(label, `line ${reader.line}${column === undefined ? "" : `, column ${column}`}`, problem),
  };
  return reader;
}

function encodingOf(start: Buffer): string {
  const mark = start.toString("hex");
  if (mark === "fffe") return "utf-16le";
  return mark === "feff" ? "utf-16be" : "utf-8";
}

function countLines(text: string): number {
  return text.match(LINE_BREAK)?.length ?? 0;
}

/** Matches at the start of the text, reading on until the match cannot be cut short by the end of a chunk. */
export function peek(reader: TextReader, pattern: RegExp): string {
  for (;;) {
    const match = pattern.exec(reader.text)?.[0] ?? "";
    if (match.length < reader.text.length || !reader.readMore()) return match;
  }
}
