import type { FileFacts } from "./files/file-facts.ts";
import { NO_ITEM } from "./layout.ts";
import type { ProjectEntry, ProjectFile } from "./model.ts";

const described = new WeakMap<FileFacts, ProjectFile>();

/** A file as those outside Check see it. The same facts give the same object. */
export function describeFile(facts: FileFacts): ProjectFile {
  const file = described.get(facts) ?? {
    entry: entryOf(facts),
    itemId: facts.owner?.id ?? NO_ITEM,
    helpers: facts.helpers ?? [],
    procedure: facts.procedure ?? null,
    shortcuts: (facts.shortcuts ?? []).flatMap(({ id, type, name, logical, target, workspace = null }) =>
      target ? [{ id, type, name, logical, target: target.value, workspace }] : [],
    ),
  };
  described.set(facts, file);
  return file;
}

function entryOf({ path, isFolder, text, readFault }: FileFacts): ProjectEntry {
  if (isFolder) return { kind: "folder", path };
  if (readFault) return { kind: "unreadable", path, code: readFault.code, message: readFault.message };
  return text === null ? { kind: "listed", path } : { kind: "text", path, text };
}
