import { error, type Finding } from "../../document/finding.ts";
import { itemIdOf } from "../../document/identity.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { claimOn, isExcused, type Lookup } from "../lookup.ts";
import { offering, replaceFix, suggestName } from "./suggestions.ts";

/** A logical shortcut leads to a document or to another shortcut. */
export function checkShortcutTargets({ shortcuts = [], text }: FileFacts, _itemId: string, lookup: Lookup): Finding[] {
  return shortcuts.flatMap(({ type, logical, target }) => {
    if (!logical || !target || claimOn(lookup, target.value)) return [];
    const itemId = itemIdOf(target.value);
    const name = target.value.slice(target.value.lastIndexOf("/") + 1);
    const area =
      type === "folder" ? `${itemId}/Files/` : itemId.startsWith("Lakehouse/") ? `${itemId}/Tables/` : `${itemId}/`;
    const near = claimOn(lookup, area + name)
      ? name
      : suggestName(lookup, itemId, name, (claim) => claim.id === area + claim.name);
    if (isExcused(lookup, itemId, name, () => near === null)) return [];
    const meant = near && area + near;
    const message = `This project has no ${target.value}.${offering(meant, "Correct it, or make the shortcut physical.")}`;
    return [
      error(
        "unknown-shortcut-target",
        target.span,
        message,
        ...replaceFix(text ?? "", target.span, target.value, meant),
      ),
    ];
  });
}
