import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { foldCase } from "../../document/spelling.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { checkCharacters, checkLogicalName, checkNameSize } from "../files/names.ts";
import type { ItemIndex } from "../item-index.ts";
import { CATALOGUE_ITEM, type Owner } from "../layout.ts";
import type { Lookup } from "../lookup.ts";
import type { Problem } from "../model.ts";
import { locate } from "../problems.ts";

/** A DAX validation's folder names a model of the same Power BI project. */
export function checkModelExists({ owner, document }: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  if (!document || owner?.type !== "SemanticModel") return [];
  if (lookup.item(itemId, "definitions").definitions.some(({ home }) => home === owner.home)) {
    return checkNameSize(owner.name, FILE_START);
  }
  const message = `${owner.home} defines no model called ${owner.name}. Name this file's folder after one that it does, in the same case.`;
  return [error("unknown-model", FILE_START, message)];
}

/** Items have usable names, and no two are the same but for case. */
export function checkItems(items: readonly ItemIndex[]): Problem[] {
  const seen = new Map<string, Owner[]>();
  return items
    .flatMap((item) => item.definitions)
    .flatMap((owner) => {
      const namesakes = seen.get(foldCase(owner.id)) ?? [];
      seen.set(foldCase(owner.id), [...namesakes, owner]);
      return locate([...checkItemName(owner), ...checkRivals(owner, namesakes)], {
        path: owner.definition ?? owner.home,
      });
    });
}

function checkItemName({ id, type, name }: Owner): Finding[] {
  // A model's name is stored, and so measured, only with its validations.
  if (type === "SemanticModel") return checkCharacters(name, FILE_START);
  if (foldCase(id) !== foldCase(CATALOGUE_ITEM)) return checkLogicalName(name, FILE_START);
  return [error("reserved-name", FILE_START, "Weaver keeps this name for its catalogue. Rename this Warehouse.")];
}

/** A `.SemanticModel` folder and a `.tmdl` file of one name, in one project, are two halves of one model. */
function checkRivals(owner: Owner, namesakes: readonly Owner[]): Finding[] {
  const isFile = ({ definition }: Owner): boolean => definition?.endsWith(".tmdl") ?? false;
  const rival = namesakes.find(
    (other) => other.id !== owner.id || other.home !== owner.home || isFile(other) === isFile(owner),
  );
  if (!rival) return [];
  const message = `${rival.definition} has the same name, and Weaver ignores case. Rename one of them.`;
  return [error("name-collision", FILE_START, message)];
}
