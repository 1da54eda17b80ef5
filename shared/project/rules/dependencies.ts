import { error, type Finding } from "../../document/finding.ts";
import type { Fix } from "../../document/fix.ts";
import { objectId, schemaOf, twoPartName } from "../../document/identity.ts";
import type { Mention } from "../../document/mention.ts";
import { classNameOf } from "../../document/names.ts";
import { withArticle } from "../../document/spelling.ts";
import { holdsData, isValidation, type Claim } from "../claims.ts";
import type { DocumentFacts, FileFacts } from "../files/file-facts.ts";
import type { Shortcut } from "../files/shortcut.ts";
import { CATALOGUE_TABLES } from "../layout.ts";
import { claimOn, isExcused, type Lookup } from "../lookup.ts";
import { listWithoutFix, misreadingFix, respellFix } from "./dependency-fixes.ts";
import { offering, renamePythonFix, suggestName } from "./suggestions.ts";

/** Why Weaver refuses a mention, and the name that it would take instead. */
interface Fault {
  readonly code: string;
  readonly message: string;
  readonly meant?: string | null;
}

const MISREADINGS = {
  "distinct-from":
    "Weaver reads the FROM of IS DISTINCT FROM as the start of a list of tables. Put this in parentheses, or list Dependencies in the header.",
  "unterminated-from":
    "With no semicolon, Weaver runs the FROM above on into this statement. End that statement with one.",
};

/** Making a fix can take a pass over the file, so only this many of a file's faults are given one. */
const MOST_FIXED = 50;

/** The sorted `Schema.Object` names that these mentions make a document depend on. */
export function dependencyNames(mentions: readonly Mention[], itemId: string, lookup: Lookup): string[] {
  const names = mentions.flatMap((mention) => {
    if (mention.origin !== "shortcut-import") return [mention.name];
    const shortcut = importedShortcut(mention.name, itemId, lookup);
    return shortcut?.logical ? [shortcut.name] : [];
  });
  return [...new Set(names)].toSorted();
}

/** What Weaver makes a document depend on: its list, or else what its body names. */
export function mentionsOf({ analysis }: DocumentFacts): readonly Mention[] {
  return analysis?.header ? (analysis.header.dependencies ?? analysis.inferred) : [];
}

/** The identity that a mention names in an item. */
export function mentionedId({ name, origin }: Mention, itemId: string): string {
  return objectId(itemId, name, origin === "folder-import" ? "Files" : "Tables");
}

/** Every dependency, listed or else inferred, is something that the item builds or borrows logically. */
export function checkDependencies(file: FileFacts, ownItemId: string, lookup: Lookup): Finding[] {
  const { document } = file;
  const itemId = document?.language === "dax" ? expectedSource(document, lookup) : ownItemId;
  if (!document || itemId === null) return [];
  const text = file.text ?? "";
  const mentions = mentionsOf(document);
  const faults = mentions.flatMap((mention) => {
    const fault =
      mention.origin === "shortcut-import"
        ? faultInShortcutImport(mention.name, itemId, lookup)
        : faultInMention(mention, itemId, document.id, lookup);
    return fault ? [{ ...fault, mention }] : [];
  });
  if (faults.length === 0) return [];

  const listWithout = listWithoutFix(text, document, mentions, new Set(faults.map(({ mention }) => mention.name)));
  function fixesFor(mention: Mention, { code, meant = null }: Fault, source: DocumentFacts): Fix[] {
    if (code === "false-dependency") return [...misreadingFix(text, source, mention), ...listWithout];
    if (code === "unknown-shortcut") return renamePythonFix(text, mention.name, meant);
    if (mention.origin === "header" && mentions.some(({ name }) => name === meant)) return listWithout;
    return [...respellFix(text, mention, meant), ...(code === "dependency-case" ? [] : listWithout)];
  }
  return faults.map(({ mention, ...fault }, index) =>
    error(fault.code, mention.span, fault.message, ...(index < MOST_FIXED ? fixesFor(mention, fault, document) : [])),
  );
}

/** The item that a DAX Test's SQL reads. Weaver takes one that is outside the project on trust. */
function expectedSource({ analysis }: DocumentFacts, lookup: Lookup): string | null {
  const itemId = analysis?.header?.expectedSide?.itemId;
  return itemId !== undefined && lookup.item(itemId, "definitions").definitions.length > 0 ? itemId : null;
}

/** The shortcut that a name imported from shortcuts.py stands for. */
export function importedShortcut(variable: string, itemId: string, lookup: Lookup): Shortcut | undefined {
  const name = twoPartName(variable, "__");
  const objectIds = name === null ? [] : [objectId(itemId, name, "Tables"), objectId(itemId, name, "Files")];
  return [...objectIds, `${itemId}/${variable}`].flatMap((id) =>
    lookup.claimsLike(id).flatMap((claim) => (claim.id === id && claim.shortcut ? [claim.shortcut] : [])),
  )[0];
}

function faultInShortcutImport(variable: string, itemId: string, lookup: Lookup): Fault | null {
  const shortcut = importedShortcut(variable, itemId, lookup);
  if (shortcut) return faultBehindShortcut(shortcut, lookup);
  if (isExcused(lookup, itemId, variable, () => true)) return null;
  const near = suggestName(lookup, itemId, variable.replace("__", "."), ({ kind }) => kind === "shortcut");
  const meant = near && classNameOf(near);
  const advice = offering(meant, "Declare it there, or remove the import.");
  return { code: "unknown-shortcut", message: `${itemId}/shortcuts.py does not declare ${variable}.${advice}`, meant };
}

/** Weaver lets a shortcut lead to a validation, until something depends on it. */
function faultBehindShortcut({ name, logical, target }: Shortcut, lookup: Lookup): Fault | null {
  const source = logical && target ? claimOn(lookup, target.value) : undefined;
  if (!source || !isValidation(source)) return null;
  const message = `${name} is a shortcut to ${withArticle(source.kind)}, which holds no data. Point it at a Table or a View.`;
  return { code: "dependency-on-validation", message };
}

function canBeDependedOn(claim: Claim): boolean {
  return holdsData(claim) && (!claim.shortcut?.target || claim.shortcut.logical);
}

function faultInMention(mention: Mention, itemId: string, ownId: string, lookup: Lookup): Fault | null {
  const { name, origin } = mention;
  const id = mentionedId(mention, itemId);
  const claim = claimOn(lookup, id);
  if (claim && canBeDependedOn(claim)) {
    if (claim.shortcut) return faultBehindShortcut(claim.shortcut, lookup);
    const message = `${name} reads itself, which Weaver takes for a cycle. List Dependencies in the header without it.`;
    return id === ownId ? { code: "self-dependency", message } : null;
  }
  if (origin !== "folder-import" && CATALOGUE_TABLES.has(name)) return null;
  if (mention.misreading) {
    return {
      code: "false-dependency",
      message: `Weaver takes ${name} for a table. ${MISREADINGS[mention.misreading]}`,
    };
  }
  const area = id.slice(0, id.length - name.length);
  const fits = (other: Claim): boolean =>
    canBeDependedOn(other) && other.id === area + other.name && other.id !== ownId;
  const recased = lookup.claimsLike(id).find(fits)?.name;
  const meant = recased ?? suggestName(lookup, itemId, name, fits);
  if (!claim && isExcused(lookup, itemId, name, () => meant === null)) return null;
  if (recased)
    return { code: "dependency-case", message: `Weaver matches names by exact case. Write ${meant}.`, meant };

  const validation = claimOn(lookup, `${itemId}/${name}`);
  if (validation && isValidation(validation)) {
    const message = `${name} is ${withArticle(validation.kind)}, which holds no data. Name a Table or a View instead.`;
    return { code: "dependency-on-validation", message };
  }
  const remedy =
    origin === "header"
      ? "Remove it from Dependencies."
      : "To read it anyway, list Dependencies in the header without it.";
  if (claim?.shortcut || claimOn(lookup, `${itemId}/${schemaOf(name)}`)?.shortcut) {
    const message = `${name} comes through a physical shortcut, which Weaver does not build. ${remedy}`;
    return { code: "physical-dependency", message };
  }
  const things = origin === "folder-import" ? "Folder" : "Table, View";
  const message = `${itemId} has no ${things} or logical shortcut called ${name}.${offering(meant, remedy)}`;
  return { code: "unknown-dependency", message, meant };
}
