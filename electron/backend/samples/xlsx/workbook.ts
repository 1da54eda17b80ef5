import { posix } from "node:path";
import type { Archive, XmlVisitor } from "./archive.ts";
import { numberFormatOf, type NumberFormat } from "./number-formats.ts";

export interface Sheet {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

/** What the cells of every sheet refer to. */
export interface Workbook {
  readonly archive: Archive;
  readonly sheets: readonly Sheet[];
  readonly strings: readonly string[];
  /** By a cell's style. */
  readonly formats: readonly NumberFormat[];
  readonly from1904: boolean;
}

interface Link {
  readonly id: string;
  readonly kind: string;
  readonly part: string;
}

/** Excel's own limit is 32,767 characters. */
const LONGEST_TEXT = 1 << 20;
/** Shared strings are all held in memory. Each is counted as a little longer than it is. */
const MOST_SHARED_CHARACTERS = 512 << 20;

/** Reads all but the sheets themselves. */
export async function openWorkbook(archive: Archive): Promise<Workbook> {
  const main = (await linksOf(archive, "")).find(({ kind }) => kind === "officeDocument")?.part;
  if (!main?.endsWith(".xml")) throw archive.damaged("it has no workbook in XML");
  const links = await linksOf(archive, main);
  const sheets: Sheet[] = [];
  let from1904 = false;
  await archive.read(main, {
    open(name, attributes) {
      if (name === "workbookPr") from1904 ||= isOn(attributes.date1904);
      if (name !== "sheet") return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
      const link = links.find((each) => each.id === id && each.kind === "worksheet");
      const isHidden = (attributes.state ?? "visible") !== "visible";
      if (link) sheets.push({ name: unescaped(attributes.name ?? ""), part: link.part, isHidden });
    },
  });
  const partOf = (kind: string): string | undefined =>
    links.find((link) => link.kind === kind && archive.has(link.part))?.part;
  const [stringsPart, stylesPart] = [partOf("sharedStrings"), partOf("styles")];
  const strings = stringsPart ? await readStrings(archive, stringsPart) : [];
  const formats = stylesPart ? await readFormats(archive, stylesPart) : [];
  return { archive, sheets, strings, formats, from1904 };
}

/** An XML boolean. */
export function isOn(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

/** Gathers the text of `<t>` and `<v>` elements, less the phonetic guides of Japanese. */
export function textGatherer(): Required<Omit<XmlVisitor, "isDone">> & { take(): string } {
  let [text, isInside, isPhonetic] = ["", false, false];
  return {
    open(name) {
      isPhonetic ||= name === "rPh";
      isInside = !isPhonetic && (name === "t" || name === "v");
    },
    text(more) {
      if (isInside) text += more;
      if (text.length > LONGEST_TEXT) throw new Error("a cell holds more text than Excel allows");
    },
    close(name) {
      isInside = false;
      if (name === "rPh") isPhonetic = false;
    },
    take() {
      const whole = unescaped(text);
      text = "";
      return whole;
    },
  };
}

function unescaped(text: string): string {
  return text.replaceAll(/_x([0-9A-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

async function linksOf(archive: Archive, owner: string): Promise<Link[]> {
  const folder = posix.dirname(owner);
  const links: Link[] = [];
  await archive.read(posix.join(folder, "_rels", `${posix.basename(owner)}.rels`), {
    open(name, { Id = "", Type = "", Target = "" }) {
      const part = Target.startsWith("/") ? Target.slice(1) : posix.join(folder, Target);
      if (name === "Relationship") links.push({ id: Id, kind: posix.basename(Type), part });
    },
  });
  return links;
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = textGatherer();
  let size = 0;
  await archive.read(part, {
    ...gatherer,
    close(name) {
      gatherer.close(name);
      if (name !== "si") return;
      const text = gatherer.take();
      size += text.length + 32;
      if (size > MOST_SHARED_CHARACTERS) throw new Error("its text is over the limit of 512 MB");
      strings.push(text);
    },
  });
  return strings;
}

async function readFormats(archive: Archive, part: string): Promise<NumberFormat[]> {
  const codes = new Map<number, string | undefined>();
  const formats: NumberFormat[] = [];
  let section = "";
  await archive.read(part, {
    open(name, { numFmtId, formatCode }) {
      const id = Number(numFmtId ?? 0);
      if (name === "numFmts" || name === "cellXfs") section = name;
      else if (section === "numFmts" && name === "numFmt") codes.set(id, formatCode);
      else if (section === "cellXfs" && name === "xf") formats.push(numberFormatOf(id, codes.get(id)));
    },
    close(name) {
      if (name === section) section = "";
    },
  });
  return formats;
}
