import type { Finding } from "../../document/finding.ts";
import type { Fix } from "../../document/fix.ts";
import { objectId, twoPartName } from "../../document/identity.ts";
import type { FileFacts } from "../files/file-facts.ts";
import type { ItemIndex } from "../item-index.ts";
import { itemIdAt } from "../layout.ts";
import { claimOn, isMisplaced, type Lookup } from "../lookup.ts";

const filledFoldersByItem = new WeakMap<ItemIndex, ReadonlySet<string>>();

/** A file's own findings, in the light of its neighbours: without echoes of their faults, or moves onto them. */
export function reviewOwnFindings(file: FileFacts, itemId: string, lookup: Lookup): readonly Finding[] {
  if (file.findings.length === 0) return file.findings;
  // The files in a stray folder are each told, so the folder itself is told only when it is empty.
  if (file.isFolder && filledFolders(lookup.item(itemId, "paths")).has(file.path)) return [];
  const isPossible = (fix: Fix): boolean => fix.kind !== "move" || !lookup.fileAt(itemIdAt(fix.to), fix.to);
  return file.findings.flatMap((finding) => {
    if (finding.code === "import-without-area") return reviewImport(finding, file.text ?? "", itemId, lookup);
    return finding.fixes ? withFixes(finding, finding.fixes.filter(isPossible)) : finding;
  });
}

function withFixes({ severity, code, span, message }: Finding, fixes: readonly Fix[]): Finding {
  return { severity, code, span, message, ...(fixes.length > 0 && { fixes }) };
}

function filledFolders(item: ItemIndex): ReadonlySet<string> {
  const known = filledFoldersByItem.get(item);
  if (known) return known;
  const folders = new Set<string>();
  for (const path of item.files.keys()) {
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1))
      folders.add(path.slice(0, end));
  }
  filledFoldersByItem.set(item, folders);
  return folders;
}

/** An import in the older layout's form is right for as long as its Table is in the older layout's place. */
function reviewImport(finding: Finding, text: string, itemId: string, lookup: Lookup): Finding[] {
  const { from, to } = finding.span;
  const written = text.slice(from, to);
  const module = written.replace(/^\.+/, "");
  const name = module.includes(".") ? null : twoPartName(module, "__");
  if (name === null) return [finding];
  const areas = (["Tables", "Files"] as const).filter((area) => claimOn(lookup, objectId(itemId, name, area)));
  if (areas.length === 0) return isMisplaced(lookup, itemId, name) ? [] : [withFixes(finding, [])];

  const line = text.slice(text.lastIndexOf("\n", from) + 1, from);
  const isWholeImport = /^\s*import\s+$/.test(line) && !/^[^\n#]*,/.test(text.slice(to, to + 200));
  const fixes = areas.flatMap((area): Fix[] => {
    const title = `Import it from ${area}`;
    if (/\bfrom\s+$/.test(line)) return [{ kind: "edit", title, edits: [{ from, to, insert: `${area}.${module}` }] }];
    const start = from - line.trimStart().length;
    return isWholeImport ? [{ kind: "edit", title, edits: [{ from: start, to: start, insert: `from ${area} ` }] }] : [];
  });
  return [withFixes(finding, fixes)];
}
