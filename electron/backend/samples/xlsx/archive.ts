import { open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import sax from "sax";
import { openPromise, type Entry, type ZipFile } from "yauzl";
import { messageOf, Refusal } from "../../../../shared/refusal.ts";
import { unreadable } from "../conversion.ts";
import type { Meter } from "../pace.ts";

/** What to do with each piece of an XML part. Names have no prefix, as writers differ in theirs. */
export interface XmlVisitor {
  open?(name: string, attributes: Readonly<Record<string, string>>): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Asked after each chunk. */
  isDone?(): boolean;
}

/** The zip file that a workbook is. */
export interface Archive {
  has(part: string): boolean;
  /** Streams a part through `visitor`. A part that is not there is damage. */
  read(part: string, visitor: XmlVisitor): Promise<void>;
  /** The refusal for a workbook that is not sound. */
  damaged(cause: string): Refusal;
}

const MEGABYTE = 1 << 20;
/** A real sheet packs to about a tenth of its size, and never to a hundredth. */
const LARGEST_RATIO = 200;
const LARGEST_PART = 4096 * MEGABYTE;
const MOST_PARTS = 20_000;
const DEEPEST = 100;
/** How both an `.xls` file and a workbook with a password start. */
const COMPOUND_FILE = "d0cf11e0";

/** Opens a workbook for as long as `read` takes. */
export async function withArchive<Result>(
  file: string,
  label: string,
  meter: Meter,
  read: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  const damaged = (cause: string): Refusal =>
    unreadable(label, null, `this is not an xlsx workbook, or is damaged. Save it again from Excel. (${cause})`);
  const explain = (error: unknown): never => {
    // A failure of the disk, or a wish to stop, is no fault of the file.
    meter.step(0)(0);
    throw error instanceof Refusal || (error instanceof Error && "syscall" in error)
      ? error
      : damaged(messageOf(error).split("\n", 1).join(""));
  };
  if ((await signatureOf(file)) === COMPOUND_FILE) {
    const advice = "Save it as an Excel Workbook (.xlsx) with no password and no sensitivity label.";
    throw unreadable(label, null, `this is in Excel's old .xls format, or is encrypted. ${advice}`);
  }
  const zip = await openPromise(file, { autoClose: false }).catch(explain);
  try {
    if (zip.entryCount > MOST_PARTS) throw damaged(`it has over ${MOST_PARTS} parts`);
    const parts = await partsOf(zip).catch(explain);
    return await read({
      damaged,
      has: (part) => parts.has(part.toLowerCase()),
      async read(part, visitor) {
        const entry = parts.get(part.toLowerCase());
        if (!entry) throw damaged(`it has no ${part}`);
        requireModestSize(entry, label);
        await readXml(zip, entry, visitor, meter.step(0.7 * Math.min(1, entry.compressedSize / zip.fileSize))).catch(
          explain,
        );
      },
    });
  } finally {
    zip.close();
  }
}

async function partsOf(zip: ZipFile): Promise<Map<string, Entry>> {
  const parts = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) parts.set(entry.fileName.toLowerCase(), entry);
  return parts;
}

async function signatureOf(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(4)).finally(() => handle.close());
  return buffer.toString("hex");
}

/** The zip reader holds each part to the size that it states, so the stated size can be trusted. */
function requireModestSize({ fileName, compressedSize, uncompressedSize }: Entry, label: string): void {
  const limit = Math.min(LARGEST_PART, Math.max(16 * MEGABYTE, compressedSize * LARGEST_RATIO));
  if (uncompressedSize <= limit) return;
  const [size, most] = [uncompressedSize, limit].map((bytes) => Math.round(bytes / MEGABYTE));
  throw unreadable(
    label,
    null,
    `${fileName} unpacks to ${size} MB, over its limit of ${most} MB. Save the sheet as CSV.`,
  );
}

async function readXml(
  zip: ZipFile,
  entry: Entry,
  visitor: XmlVisitor,
  advance: (fraction: number) => void,
): Promise<void> {
  const parser = parserFor(visitor);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [checksum, size] = [0, 0];
  let heldBack = "";
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[chunk[0] ?? 0] ?? "utf-8", { fatal: true });
    checksum = crc32(chunk, checksum);
    const text = heldBack + decoder.decode(chunk, { stream: true });
    heldBack = text.endsWith("\r") ? "\r" : "";
    // XML reads every line end as a line feed, which the parser leaves to us.
    parser.write(text.slice(0, text.length - heldBack.length).replaceAll(/\r\n?/g, "\n"));
    advance((size += chunk.length) / entry.uncompressedSize);
    if (visitor.isDone?.()) return;
  }
  if (checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
  parser.close();
}

function parserFor(visitor: XmlVisitor): sax.SAXParser {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let depth = 0;
  return Object.assign(sax.parser(true), {
    onerror(error: Error) {
      throw error;
    },
    onopentag({ name, attributes }: sax.Tag) {
      if (++depth > DEEPEST) throw new Error(`its XML is nested over ${DEEPEST} deep`);
      visitor.open?.(local(name), attributes);
    },
    onclosetag(name: string) {
      depth--;
      visitor.close?.(local(name));
    },
    ontext: (text: string) => visitor.text?.(text),
    oncdata: (text: string) => visitor.text?.(text),
  });
}
