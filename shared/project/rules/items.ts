import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { foldCase } from "../../document/spelling.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { checkLogicalName } from "../files/names.ts";
import type { ItemIndex } from "../item-index.ts";
import type { Owner } from "../layout.ts";
import type { Problem } from "../model.ts";

/** A DAX validation's folder names a model of the same Power BI project. */
export function checkModelExists({ owner, document }: FileFacts, item: ItemIndex): Finding[] {
  if (!document || !owner || item.definitions.some((definition) => definition.home === owner.home)) return [];
  const message = `${owner.home} defines no model called ${owner.name}. Name this file's folder after one that it does, in the same case.`;
  return [error("unknown-model", FILE_START, message)];
}

/** Items have usable names, and no model is defined twice. */
export function checkItems(items: readonly ItemIndex[]): Problem[] {
  const models = new Map<string, Owner[]>();
  return items
    .flatMap((item) => item.definitions)
    .flatMap((owner) => {
      const namesakes = models.get(foldCase(owner.id)) ?? [];
      if (owner.type === "SemanticModel") models.set(foldCase(owner.id), [...namesakes, owner]);
      const findings = [...checkItemName(owner), ...checkRivals(owner, namesakes)];
      return findings.map((finding) => ({ ...finding, path: owner.definition ?? owner.home, line: 1, column: 1 }));
    });
}

function checkItemName({ id, name }: Owner): Finding[] {
  if (id !== "Warehouse/_weaver") return checkLogicalName(name, FILE_START);
  return [error("reserved-name", FILE_START, "Weaver keeps this name for its catalogue. Rename this Warehouse.")];
}

/** A `.SemanticModel` folder and a `.tmdl` file of one name, in one project, are two halves of one model. */
function checkRivals(owner: Owner, namesakes: readonly Owner[]): Finding[] {
  const isFile = ({ definition }: Owner): boolean => definition?.endsWith(".tmdl") ?? false;
  const rival = namesakes.find(
    (other) => other.id !== owner.id || other.home !== owner.home || isFile(other) === isFile(owner),
  );
  if (!rival) return [];
  return [
    error("name-collision", FILE_START, `${rival.definition} also defines a model of this name. Rename one of them.`),
  ];
}
