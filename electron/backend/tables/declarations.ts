import { parseReference } from "../../../shared/document/header/prose.ts";
import { objectId } from "../../../shared/document/identity.ts";
import { inputById, sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";
import type { ForeignKey, Project, ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Run } from "../preview/run.ts";
import { findPulledFile } from "../samples/pulled-files.ts";
import { listSampleFiles } from "../samples/sample-files.ts";

/** What a header promises of a relation's rows. */
export interface Constraints {
  readonly primaryKey: readonly string[];
  readonly uniqueKeys: readonly (readonly string[])[];
  /** With the primary key's columns. */
  readonly notNull: readonly string[];
  /** `input` is null where the project lacks the parent. */
  readonly foreignKeys: readonly (ForeignKey & { readonly input: Input | null })[];
}

/** Refuses an id that names nothing with rows. */
export function requireInput(project: Project, relationId: string): Input {
  const input = inputById(project, relationId);
  if (input) return input;
  throw new Refusal("unknown-relation", `The project has no table, view or shortcut ${relationId}. Choose another.`);
}

/** An input, and then each that logical shortcuts lead on to. */
function shortcutChain(project: Project, input: Input): Input[] {
  const chain: Input[] = [];
  for (let link: Input | null = input; link && !chain.includes(link);) {
    chain.push(link);
    link = link.kind === "Shortcut" && link.logical ? inputById(project, link.target) : null;
  }
  return chain;
}

/** Whose sample gives an input its rows: a shortcut's own if it has one, and otherwise its target's. */
export async function sampleHolderOf(run: Run, input: Input): Promise<Input> {
  const chain = shortcutChain(run.project, input);
  for (const link of chain) {
    if ((await samplesOf(run, link)).length > 0 || (await findPulledFile(run.home, link)) !== null) return link;
  }
  return chain.at(-1) ?? input;
}

/** The project paths of an input's own sample files. */
export function samplesOf(run: Run, input: Input): Promise<string[]> {
  return listSampleFiles(run.places.root, sampleSlotOf(input).samplePath);
}

/** The Table or View at the end of any shortcuts. */
export function declaringDocument(project: Project, input: Input): ProjectDocument | null {
  const last = shortcutChain(project, input).at(-1);
  return last && "document" in last ? last.document : null;
}

/** A shortcut has those of its target. */
export function constraintsOf(project: Project, input: Input): Constraints {
  const document = declaringDocument(project, input);
  if (!document?.declaration) return { primaryKey: [], uniqueKeys: [], notNull: [], foreignKeys: [] };
  const { primaryKey, uniqueKeys, notNull, foreignKeys } = document.declaration;
  return {
    primaryKey,
    uniqueKeys,
    notNull: [...primaryKey, ...notNull],
    foreignKeys: foreignKeys.map((key) => ({ ...key, input: parentOf(project, document.itemId, key) })),
  };
}

function parentOf(project: Project, itemId: string, { parent }: ForeignKey): Input | null {
  const reference = parseReference(parent);
  if (!reference) return null;
  return inputById(project, objectId(reference.itemId ?? itemId, reference.name, reference.area ?? "Tables"));
}

/** Whether a header's list names a column. Without a `Schema`, nothing holds a header to the column's case. */
export function isListed(names: readonly string[], name: string): boolean {
  return names.some((listed) => listed.toLowerCase() === name.toLowerCase());
}

/** The columns with these names, in their order. Null where one is missing. */
export function columnsNamed<Column extends { readonly name: string }>(
  columns: readonly Column[],
  names: readonly string[],
): Column[] | null {
  const found = names.map((name) => columns.find((column) => isListed([name], column.name)));
  return found.every((column) => column !== undefined) ? found : null;
}
