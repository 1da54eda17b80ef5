import { error, type Finding } from "../../document/finding.ts";
import type { Reference } from "../../document/header/prose.ts";
import { itemIdOf, objectId } from "../../document/identity.ts";
import type { Prose } from "../../document/rules/common-fields.ts";
import type { HeaderFacts } from "../../document/rules/header.ts";
import { nearest } from "../../document/spelling.ts";
import type { Span } from "../../text.ts";
import { spellCycle } from "../cycles.ts";
import type { DocumentFacts, FileFacts } from "../files/file-facts.ts";
import { claimOn, isExcused, type Lookup, type ProseEnd } from "../lookup.ts";
import { offering, replaceFix, suggestName } from "./suggestions.ts";

/** A piece of prose, with the item that its reference is resolved in. */
interface Link {
  readonly prose: Prose;
  readonly itemId: string;
}

/** Where a reference is written. */
interface Source {
  readonly text: string;
  readonly itemId: string;
  readonly ownId: string;
}

const IDENTITY_NOTE = "A surrogate key that Weaver generates.";

/** A chain of up to this many links is followed afresh. A longer one shares its work with the others that join it. */
const SHORT_CHAIN = 12;

/** The words that a Description, Lineage or column note stands for, or null where its references lead to none. */
export function resolveProse(prose: Prose | null, itemId: string, lookup: Lookup): string | null {
  if (!prose || typeof prose.value === "string") return typeof prose?.value === "string" ? prose.value : null;
  const end = follow({ prose, itemId }, lookup);
  return typeof end === "string" ? end : null;
}

/** Each `$` reference and foreign key leads somewhere. A break further along a chain is reported where it is. */
export function checkReferences({ document, text }: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  const header = document?.analysis?.header;
  if (!header) return [];
  const { description, lineage, columns } = header;
  const source = { text: text ?? "", itemId, ownId: document.id };
  return [
    ...[description, lineage, ...columns.notes.map(({ note }) => note)].flatMap((prose) =>
      checkProse(prose, source, lookup),
    ),
    ...columns.foreignKeys.flatMap(({ reference, parent }) => checkTarget(reference, parent.span, source, lookup)),
  ];
}

function follow(start: Link, lookup: Lookup): ProseEnd {
  const chain = new Set<Prose>();
  let shared: Map<object, ProseEnd> | undefined;
  let end: ProseEnd = null;
  let link: Link | null = start;
  for (; link && !chain.has(link.prose); link = nextLink(link, lookup)) {
    if (chain.size === SHORT_CHAIN) shared = lookup.resolvedProse();
    const settled = shared?.get(start.prose);
    if (settled !== undefined) return settled;
    const known = typeof link.prose.value === "string" ? link.prose.value : shared?.get(link.prose);
    if (known !== undefined) {
      end = typeof known === "string" ? known : null;
      break;
    }
    chain.add(link.prose);
  }
  const loopStart = link && chain.has(link.prose) ? link.prose : null;
  for (const prose of shared ? chain : []) {
    if (prose === loopStart) end = { loops: true };
    if (!shared?.has(prose)) shared?.set(prose, end);
  }
  return loopStart === start.prose ? { loops: true } : loopStart ? null : end;
}

function nextLink({ prose: { value }, itemId }: Link, lookup: Lookup): Link | null {
  if (typeof value === "string") return null;
  const target = findTarget(value, itemId, lookup);
  const prose = target?.analysis?.header && proseOf(target.analysis.header, value.column);
  return target && prose ? { prose, itemId: itemIdOf(target.id) } : null;
}

/** Undefined where the column has no note, and null where the text is there but broken. */
function proseOf({ description, columns }: HeaderFacts, column: string | null): Prose | null | undefined {
  if (column === null) return description;
  if (columns.identity?.value === column) return { ...columns.identity, value: IDENTITY_NOTE };
  return columns.notes.find((note) => note.column.value === column)?.note;
}

function targetId({ itemId, name, area }: Reference, ownItemId: string): string {
  return objectId(itemId ?? ownItemId, name, area ?? "Tables");
}

/** Weaver goes through one logical shortcut, and no further. */
function findTarget(reference: Reference, itemId: string, lookup: Lookup): DocumentFacts | undefined {
  const named = claimOn(lookup, targetId(reference, itemId));
  const source = named?.shortcut?.logical ? named.shortcut.target?.value : undefined;
  const claim = source === undefined ? named : claimOn(lookup, source);
  return claim && lookup.fileAt(itemIdOf(claim.id), claim.path)?.document;
}

function checkProse(prose: Prose | null, source: Source, lookup: Lookup): Finding[] {
  if (!prose || typeof prose.value === "string") return [];
  const { value: reference, span } = prose;
  const target = findTarget(reference, source.itemId, lookup);
  if (!target) return checkTarget(reference, span, source, lookup);
  const header = target.analysis?.header;
  const { column } = reference;
  if (header && column !== null && proseOf(header, column) === undefined) {
    const meant = nearest(
      column,
      header.columns.notes.map((note) => note.column.value),
    );
    const advice = offering(meant, "Add one to its Column notes, or write the text here.");
    const message = `${target.name} has no note on a column ${column}.${advice}`;
    return [error("unknown-reference", span, message, ...replaceFix(source.text, span, column, meant))];
  }
  const start = { prose, itemId: source.itemId };
  const end = follow(start, lookup);
  if (end === null || typeof end === "string") return [];
  const message = `These references go round in a circle: ${spellLoop(start, lookup)}. Write the text itself in one place.`;
  return [error("reference-cycle", span, message)];
}

function spellLoop(start: Link, lookup: Lookup): string {
  const names: string[] = [];
  for (let link: Link | null = start; link && names.length < SHORT_CHAIN;) {
    const { value } = link.prose;
    if (typeof value !== "string") names.push(value.column === null ? value.name : `${value.name}[${value.column}]`);
    link = nextLink(link, lookup);
    if (link?.prose === start.prose) return spellCycle([...names.slice(-1), ...names.slice(0, -1)]);
  }
  return [...names, "…"].join(" → ");
}

function checkTarget(reference: Reference, span: Span, source: Source, lookup: Lookup): Finding[] {
  if (findTarget(reference, source.itemId, lookup)) return [];
  const { name } = reference;
  const itemId = reference.itemId ?? source.itemId;
  const id = targetId(reference, itemId);
  const shortcut = claimOn(lookup, id)?.shortcut;
  if (shortcut) {
    const target = shortcut.target?.value;
    const isBroken = target === undefined || (shortcut.logical && !claimOn(lookup, target));
    const message = `${name} is a shortcut that does not lead straight to a document. Name the document itself.`;
    return isBroken ? [] : [error("unknown-reference", span, message)];
  }
  const area = id.slice(0, id.length - name.length);
  const meant = suggestName(
    lookup,
    itemId,
    name,
    (claim) => claim.id === area + claim.name && claim.id !== source.ownId,
  );
  if (isExcused(lookup, itemId, name, () => meant === null)) return [];
  const message = `This project has no ${id}.${offering(meant, "Name a Table, View or Folder that it has.")}`;
  return [error("unknown-reference", span, message, ...replaceFix(source.text, span, name, meant))];
}
