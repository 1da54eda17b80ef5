import type { PullRequest } from "../../../../shared/api/fabric.ts";
import { findTableNames } from "../../../../shared/document/scan/table-names.ts";
import { scanTokens } from "../../../../shared/document/scan/tokens.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import { inputById, type Input } from "../../../../shared/preview/inputs.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Run } from "../../preview/run.ts";
import { referencesOf } from "../../preview/versions.ts";
import { requireInput } from "../../tables/declarations.ts";
import type { TableRead } from "../remote-engine.ts";

/** An input, and how Fabric is asked for it. */
export interface PullTarget extends Pick<TableRead, "itemId" | "parts"> {
  readonly input: Input;
}

/** What a pull is to fetch, each once. A View or a shortcut is fetched as it is, and not what lies behind it. */
export function planPull(run: Run, wanted: readonly PullRequest["of"][]): PullTarget[] {
  const targets = wanted.flatMap((of) => targetsOf(run, of));
  // One sample serves an outside name in any case.
  const keyOf = ({ input }: PullTarget): string => (input.kind === "External" ? input.id.toLowerCase() : input.id);
  const distinct = [...new Map(targets.map((target) => [keyOf(target), target])).values()];
  if (distinct.length > 0) return distinct;
  throw new Refusal(
    "nothing-to-pull",
    "There is no table, view or shortcut to pull. A Folder and a semantic model take no sample.",
  );
}

function targetsOf(run: Run, of: PullRequest["of"]): PullTarget[] {
  const { project } = run;
  switch (of.kind) {
    case "relations":
      return of.relationIds.map((id) => targetOf(requireInput(project, id), project.documents));
    case "inputs": {
      const document = project.documentAt(of.path);
      if (!document) throw new Refusal("not-found", `There is no document ${of.path}. Save it first.`);
      return inputsOf(run, document).map((input) => targetOf(input, [document], document.itemId));
    }
    case "item": {
      if (!project.items.some(({ id }) => id === of.itemId)) {
        const items = project.items.map(({ id }) => id).join(", ");
        throw new Refusal("unknown-item", `The project has no item ${of.itemId}. It has ${items}.`);
      }
      const documents = project.documents.filter(({ itemId }) => itemId === of.itemId);
      const own = project.relationsOf(of.itemId).filter((relation) => relation.kind !== "ModelTable");
      const outside = documents.flatMap((document) =>
        inputsOf(run, document).filter(({ kind }) => kind === "External"),
      );
      return [...own, ...outside].map((input) => targetOf(input, documents, of.itemId));
    }
  }
}

/** What a preview would read, or else what Weaver finds, which is all that is known of Python or a broken body. */
function inputsOf(run: Run, document: ProjectDocument): Input[] {
  if (isSql(document)) {
    try {
      return referencesOf(run, document).map(({ input }) => input);
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
    }
  }
  return run.project.buildFactsOf(document).reads.flatMap((id) => inputById(run.project, id) ?? []);
}

/** An outside name means what it does to the item that reads it, and a quoted part of it may hold a dot. */
function targetOf(input: Input, readers: readonly ProjectDocument[], readingItem?: string): PullTarget {
  if (input.kind !== "External") return { input, itemId: input.itemId, parts: input.name.split(".") };
  const wanted = input.name.toLowerCase();
  for (const { itemId, text, bodyOffset } of readers.filter(isSql)) {
    const names = findTableNames(text, scanTokens(text, bodyOffset ?? 0));
    const mention = names.find(({ parts }) => parts.join(".").toLowerCase() === wanted);
    if (mention) return { input, itemId, parts: mention.parts };
  }
  if (readingItem !== undefined) return { input, itemId: readingItem, parts: input.name.split(".") };
  throw new Refusal(
    "unknown-relation",
    `No saved document reads ${input.name}, so nothing says which item can reach it. Save one that does.`,
  );
}

function isSql({ language }: ProjectDocument): boolean {
  return language === "tsql" || language === "spark";
}
