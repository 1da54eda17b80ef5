import { error, type Finding } from "../../document/finding.ts";
import { itemIdOf, objectId, schemaOf, twoPartName } from "../../document/identity.ts";
import type { Mention } from "../../document/mention.ts";
import { didYouMean, withArticle } from "../../document/spelling.ts";
import type { FileFacts } from "../files/file-facts.ts";
import type { Shortcut } from "../files/shortcut.ts";
import {
  allClaims,
  claimOn,
  claimsLike,
  isValidation,
  mayHideShortcut,
  type Claim,
  type ItemIndex,
  type ItemLookup,
} from "../item-index.ts";

/** The tables of Weaver's catalogue that every Lakehouse and Warehouse can read. */
const CATALOGUE_TABLES = new Set([
  "_.Bookmark",
  "_.Installation",
  "_.LoadStatistic",
  "_.LoadStatus",
  "_.Log",
  "_.TestStatus",
]);

const MISREADINGS = {
  "distinct-from":
    "Weaver reads the FROM of IS DISTINCT FROM as the start of a list of tables. Put this in parentheses, or list Dependencies in the header.",
  "unterminated-from":
    "With no semicolon, Weaver runs the FROM above on into this statement. End that statement with one.",
};

/** The sorted `Schema.Object` names that these mentions make a document depend on. */
export function dependencyNames(mentions: readonly Mention[], item: ItemIndex): string[] {
  const names = mentions.flatMap((mention) => {
    if (mention.origin !== "shortcut-import") return [mention.name];
    const shortcut = importedShortcut(item, mention.name);
    return shortcut?.logical ? [shortcut.name] : [];
  });
  return [...new Set(names)].toSorted();
}

/** Every dependency, listed or else inferred, is something that the item builds or borrows logically. */
export function checkDependencies({ document }: FileFacts, item: ItemIndex, lookup: ItemLookup): Finding[] {
  const header = document?.analysis?.header;
  if (!document || !header) return [];
  const source = document.language === "dax" ? header.expectedSide && lookup(header.expectedSide.itemId) : item;
  if (!source) return [];
  return (header.dependencies ?? document.analysis.inferred).flatMap((mention) => {
    const finding =
      mention.origin === "shortcut-import"
        ? checkShortcutImport(mention, source)
        : checkMention(mention, source, document.id);
    return finding ?? [];
  });
}

/** A logical shortcut leads to a document or to another shortcut. */
export function checkShortcutTargets({ shortcuts = [] }: FileFacts, _item: ItemIndex, lookup: ItemLookup): Finding[] {
  return shortcuts.flatMap(({ logical, target }) => {
    if (!logical || !target) return [];
    const other = lookup(itemIdOf(target.value));
    const name = target.value.slice(target.value.lastIndexOf("/") + 1);
    if (claimOn(other, target.value) || mayHideShortcut(other, name)) return [];
    const claims = allClaims(other).filter((claim) => !isValidation(claim));
    const namesake = claims.find((claim) => claim.name === name);
    const suggestion = namesake
      ? ` Did you mean ${namesake.id}?`
      : didYouMean(
          target.value,
          claims.map((claim) => claim.id),
        );
    const advice = suggestion || " Correct it, or make the shortcut physical.";
    return [error("unknown-shortcut-target", target.span, `This project has no ${target.value}.${advice}`)];
  });
}

function importedShortcut(item: ItemIndex, variable: string): Shortcut | undefined {
  return item.shortcutsFile?.shortcuts?.find(
    ({ name, type }) => name === (type === "schema" ? variable : twoPartName(variable, "__")),
  );
}

function checkShortcutImport({ name, span }: Mention, item: ItemIndex): Finding | null {
  if (importedShortcut(item, name) || mayHideShortcut(item, name)) return null;
  const declared = item.shortcutsFile?.shortcuts?.map((shortcut) => shortcut.name.replace(".", "__")) ?? [];
  const advice = didYouMean(name, declared) || " Declare it there, or remove the import.";
  return error("unknown-shortcut", span, `${item.id}/shortcuts.py does not declare ${name}.${advice}`);
}

function canBeDependedOn(claim: Claim): boolean {
  return claim.shortcut
    ? claim.shortcut.logical || !claim.shortcut.target
    : claim.document !== undefined && !isValidation(claim);
}

function checkMention(mention: Mention, item: ItemIndex, ownId: string): Finding | null {
  const { name, span, origin } = mention;
  const id = objectId(item.id, name, origin === "folder-import" ? "Files" : "Tables");
  const claim = claimOn(item, id);
  if (claim && canBeDependedOn(claim)) {
    const message = `${name} reads itself, which Weaver takes for a cycle. List Dependencies in the header without it.`;
    return id === ownId ? error("self-dependency", span, message) : null;
  }
  if (CATALOGUE_TABLES.has(name) || (!claim && mayHideShortcut(item, name))) return null;
  if (mention.misreading) {
    return error("false-dependency", span, `Weaver takes ${name} for a table. ${MISREADINGS[mention.misreading]}`);
  }
  const recased = claimsLike(item, id).find(canBeDependedOn);
  if (recased) return error("dependency-case", span, `Weaver matches names by exact case. Write ${recased.name}.`);
  const validation = claimOn(item, `${item.id}/${name}`)?.document;
  if (validation) {
    const message = `${name} is ${withArticle(validation.kind)}, which holds no data. Name a Table or a View instead.`;
    return error("dependency-on-validation", span, message);
  }
  const remedy =
    origin === "header"
      ? "Remove it from Dependencies."
      : "To read it anyway, list Dependencies in the header without it.";
  if (claim?.shortcut || claimOn(item, `${item.id}/${schemaOf(name)}`)?.shortcut) {
    return error(
      "physical-dependency",
      span,
      `${name} comes through a physical shortcut, which Weaver does not build. ${remedy}`,
    );
  }
  const area = id.slice(0, id.length - name.length);
  const candidates = allClaims(item).filter((other) => canBeDependedOn(other) && other.id.startsWith(area));
  const suggestion = didYouMean(
    name,
    candidates.map((other) => other.name),
  );
  const things = origin === "folder-import" ? "Folder" : "Table, View";
  return error(
    "unknown-dependency",
    span,
    `${item.id} has no ${things} or logical shortcut called ${name}.${suggestion || ` ${remedy}`}`,
  );
}
