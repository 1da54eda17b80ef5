import { error, type Finding } from "../../document/finding.ts";
import type { Reference } from "../../document/header/prose.ts";
import { itemIdOf, objectId } from "../../document/identity.ts";
import type { Prose } from "../../document/rules/common-fields.ts";
import type { HeaderFacts } from "../../document/rules/header.ts";
import { didYouMean } from "../../document/spelling.ts";
import type { Span } from "../../text.ts";
import type { DocumentFacts, FileFacts } from "../files/file-facts.ts";
import { allClaims, claimOn, isValidation, mayHideShortcut, type ItemIndex, type ItemLookup } from "../item-index.ts";

const IDENTITY_NOTE = "A surrogate key that Weaver generates.";

/** The words that a Description, Lineage or column note stands for, or null where its references lead to none. */
export function resolveProse(prose: Prose | null, itemId: string, lookup: ItemLookup): string | null {
  const end = follow(prose, itemId, lookup);
  return typeof end === "string" ? end : null;
}

/** Each `$` reference and foreign key leads somewhere. A break further along a chain is reported where it is. */
export function checkReferences({ document }: FileFacts, item: ItemIndex, lookup: ItemLookup): Finding[] {
  const header = document?.analysis?.header;
  if (!header) return [];
  const { description, lineage, columns } = header;
  return [
    ...[description, lineage, ...columns.notes.map(({ note }) => note)].flatMap((prose) =>
      checkProse(prose, item.id, lookup),
    ),
    ...columns.foreignKeys.flatMap(({ reference, parent }) => checkTarget(reference, parent.span, item.id, lookup)),
  ];
}

/** The first prose that is met twice, where the chain is a loop. */
function follow(start: Prose | null, startItemId: string, lookup: ItemLookup): string | Prose | null {
  const visited = new Set<Prose>();
  let itemId = startItemId;
  for (let prose = start; prose;) {
    if (typeof prose.value === "string") return prose.value;
    if (visited.has(prose)) return prose;
    visited.add(prose);
    const target = findTarget(prose.value, itemId, lookup);
    const header = target?.analysis?.header;
    if (!target || !header) return null;
    itemId = itemIdOf(target.id);
    prose = proseOf(header, prose.value.column) ?? null;
  }
  return null;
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
function findTarget(reference: Reference, itemId: string, lookup: ItemLookup): DocumentFacts | undefined {
  const claim = claimOn(lookup(reference.itemId ?? itemId), targetId(reference, itemId));
  const source = claim?.shortcut?.logical ? claim.shortcut.target?.value : undefined;
  return source === undefined ? claim?.document : claimOn(lookup(itemIdOf(source)), source)?.document;
}

function checkProse(prose: Prose | null, itemId: string, lookup: ItemLookup): Finding[] {
  if (!prose || typeof prose.value === "string") return [];
  const { value: reference, span } = prose;
  const target = findTarget(reference, itemId, lookup);
  if (!target) return checkTarget(reference, span, itemId, lookup);
  const header = target.analysis?.header;
  if (header && reference.column !== null && proseOf(header, reference.column) === undefined) {
    const noted = header.columns.notes.map((note) => note.column.value);
    const advice = didYouMean(reference.column, noted) || " Add one to its Column notes, or write the text here.";
    return [error("unknown-reference", span, `${target.name} has no note on a column ${reference.column}.${advice}`)];
  }
  if (follow(prose, itemId, lookup) !== prose) return [];
  return [
    error("reference-cycle", span, `Following ${reference.name} leads back here. Write the text itself in one place.`),
  ];
}

function checkTarget(reference: Reference, span: Span, itemId: string, lookup: ItemLookup): Finding[] {
  if (findTarget(reference, itemId, lookup)) return [];
  const item = lookup(reference.itemId ?? itemId);
  const id = targetId(reference, itemId);
  const shortcut = claimOn(item, id)?.shortcut;
  if (shortcut) {
    const source = shortcut.target?.value;
    const isBroken = source === undefined || (shortcut.logical && !claimOn(lookup(itemIdOf(source)), source));
    const message = `${reference.name} is a shortcut that does not lead straight to a document. Name the document itself.`;
    return isBroken ? [] : [error("unknown-reference", span, message)];
  }
  if (mayHideShortcut(item, reference.name)) return [];
  const area = id.slice(0, id.length - reference.name.length);
  const names = allClaims(item).flatMap((claim) =>
    claim.id.startsWith(area) && !isValidation(claim) ? [claim.name] : [],
  );
  const advice = didYouMean(reference.name, names) || " Name a Table, View or Folder that it has.";
  return [error("unknown-reference", span, `This project has no ${id}.${advice}`)];
}
