import type { DeclaredColumn } from "../model.ts";

/** A table as one TMDL file describes it. Other files may add to it. */
export interface ModelTable {
  readonly name: string;
  readonly columns: readonly DeclaredColumn[];
  readonly measures: readonly string[];
}

interface Line {
  readonly text: string;
  readonly children: Line[];
}

const DECLARATION = /^(?:ref\s+)?(table|column|measure)\s+(?:'((?:''|[^'])*)'|([^\s=]+))/i;

/** Reads the tables of a TMDL file, with their columns and measures. Anything else in it is passed over. */
export function readModelTables(text: string): ModelTable[] {
  const roots = outline(text).flatMap((line) => (/^(?:ref\s+)?model\b/i.test(line.text) ? line.children : [line]));
  return declared(roots, "table").map(({ name, children }) => ({
    name,
    columns: declared(children, "column").map((column) => ({ name: column.name, type: dataType(column.children) })),
    measures: declared(children, "measure").map((measure) => measure.name),
  }));
}

/** Joins the parts of tables that several files describe. A later column replaces an earlier one of its name. */
export function mergeModelTables(parts: readonly ModelTable[]): ModelTable[] {
  const tables = new Map<string, ModelTable>();
  for (const part of parts) {
    const { columns = [], measures = [] } = tables.get(part.name) ?? {};
    const types = new Map(columns.map((column) => [column.name, column.type]));
    for (const { name, type } of part.columns) types.set(name, type || (types.get(name) ?? ""));
    tables.set(part.name, {
      name: part.name,
      columns: [...types].map(([name, type]) => ({ name, type })),
      measures: [...new Set([...measures, ...part.measures])],
    });
  }
  return [...tables.values()];
}

/** Nests lines by their indentation, leaving out fenced expressions, whose indentation means nothing. */
function outline(text: string): Line[] {
  const roots: Line[] = [];
  const open: { indent: number; line: Line }[] = [];
  let isFenced = false;
  for (const raw of text.replace(/^\uFEFF/, "").split("\n")) {
    const line: Line = { text: raw.trim(), children: [] };
    const wasFenced: boolean = isFenced;
    isFenced = wasFenced ? line.text !== "```" : /=\s*```$/.test(line.text);
    if (wasFenced || line.text === "" || line.text.startsWith("//")) continue;
    const indent = raw.replaceAll("\t", "    ").search(/\S/);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    (open.at(-1)?.line.children ?? roots).push(line);
    open.push({ indent, line });
  }
  return roots;
}

function declared(lines: readonly Line[], keyword: string): { name: string; children: Line[] }[] {
  return lines.flatMap(({ text, children }) => {
    const [, found, quoted, bare = ""] = DECLARATION.exec(text) ?? [];
    return found?.toLowerCase() === keyword ? [{ name: quoted?.replaceAll("''", "'") ?? bare, children }] : [];
  });
}

function dataType(properties: readonly Line[]): string {
  const property = properties.find((line) => /^dataType\s*:/i.test(line.text));
  return property?.text.slice(property.text.indexOf(":") + 1).trim() ?? "";
}
