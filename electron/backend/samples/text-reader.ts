import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync } from "node:fs";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import type { Refusal } from "../../../shared/refusal.ts";
import { unreadable } from "./conversion.ts";
import { chunksOf, detectEncoding } from "./detect-encoding.ts";

/** No row may be longer, in UTF-16 units. It bounds the memory that an unclosed quote can take. */
const LONGEST_ROW = 16 << 20;

/** A window that slides over a text file, so that memory does not grow with the file. */
export interface TextReader {
  /** What has been read and not yet consumed. */
  readonly text: string;
  /** The line on which `text` starts. */
  readonly line: number;
  readonly encoding: string;
  /** What the user should know of how the bytes were read. */
  readonly notes: readonly string[];
  /** Adds to `text`. False at the end of the file. */
  readMore(): boolean;
  consume(length: number): void;
  /** A refusal that points at the current line. */
  fault(problem: string, column?: string): Refusal;
}

export interface ReaderOptions {
  readonly answers?: readonly SampleAnswer[];
  /** Takes the part of the file that has been read, from 0 to 1. */
  readonly advance?: (fraction: number) => void;
}

/** Reads text in whichever encoding it has. It blocks, so it is for the engine's process. */
export function withTextReader<Result>(
  file: string,
  label: string,
  read: (reader: TextReader) => Result,
  options: ReaderOptions = {},
): Result {
  const reader = openTextReader(file, label, options);
  try {
    return read(reader);
  } finally {
    reader.close();
  }
}

/** As `withTextReader`, for a caller that closes the reader itself. */
export function openTextReader(file: string, label: string, options: ReaderOptions): TextReader & { close(): void } {
  const descriptor = openSync(file, "r");
  try {
    return Object.assign(createReader(descriptor, label, options), { close: () => closeSync(descriptor) });
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

function createReader(descriptor: number, label: string, { answers = [], advance }: ReaderOptions): TextReader {
  const { name: encoding, notes } = detectEncoding(descriptor, label, answers);
  const decoder = new TextDecoder(encoding, { fatal: true });
  const { size } = fstatSync(descriptor);
  const chunks = chunksOf(descriptor);
  let position = 0;

  function decode(bytes: Buffer): string {
    // Several times as fast as a decoder, which the first chunk needs for its byte order mark.
    if (encoding === "utf-8" && position > 0 && isUtf8(bytes)) return bytes.toString();
    try {
      return decoder.decode(bytes, { stream: bytes.length > 0 && encoding !== "utf-8" });
    } catch {
      const [sound = ""] = new TextDecoder(encoding).decode(bytes).split("\uFFFD", 1);
      throw faultAfter(sound, `this is not ${encoding.toUpperCase()} text, as the rest is. Save the file as UTF-8.`);
    }
  }

  function faultAfter(before: string, problem: string): Refusal {
    const line = reader.line + countLines(reader.text + before);
    return unreadable(label, `line ${line}`, problem);
  }

  const reader = {
    text: "",
    line: 1,
    encoding,
    notes,
    readMore(): boolean {
      if (reader.text.length > LONGEST_ROW) {
        throw reader.fault("this row is over the limit of 16 MB. Look for a quote that is never closed.");
      }
      const bytes = chunks.next().value ?? Buffer.alloc(0);
      const more = decode(bytes);
      if (more.includes("\0")) {
        throw faultAfter(
          more.slice(0, more.indexOf("\0")),
          "this holds a NUL character. Remove it, or save the file as UTF-8.",
        );
      }
      reader.text += more;
      position += bytes.length;
      advance?.(position / (size || 1));
      return bytes.length > 0;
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

/** The line ends in a text: LF, CRLF or CR. */
export function countLines(text: string): number {
  let count = 0;
  for (let at = -1; (at = text.indexOf("\n", at + 1)) !== -1;) count++;
  for (let at = -1; (at = text.indexOf("\r", at + 1)) !== -1;) if (text[at + 1] !== "\n") count++;
  return count;
}

/** Matches at the start of the text, reading on until the match cannot be cut short by the end of a chunk. */
export function peek(reader: TextReader, pattern: RegExp): string {
  for (;;) {
    const match = pattern.exec(reader.text)?.[0] ?? "";
    if (match.length < reader.text.length || !reader.readMore()) return match;
  }
}
