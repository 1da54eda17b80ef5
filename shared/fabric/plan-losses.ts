import { objectId } from "../document/identity.ts";
import type { Loss } from "../workspace/model.ts";
import { isCode, isValidationCode, type Plan, type PlannedAction, type PlannedChange } from "./plan.ts";

const NOUNS: Readonly<Record<PlannedChange["object_kind"], string>> = {
  schema: "schema",
  table: "table",
  view: "view",
  folder: "folder",
  folder_schema: "folder",
  file: "file",
  stored_procedure: "procedure",
  runtime_reference: "catalogue reference",
};

const CONTENTS: Partial<Record<PlannedChange["object_kind"], string>> = {
  schema: ", with all that is in it",
  table: ", with its rows",
  folder: ", with its files",
  folder_schema: ", with all that is in it",
};

/** Where an action takes place. */
interface Place {
  readonly itemId: string;
  /** Such as "the Warehouse OpsDev". */
  readonly label: string;
}

/**
 * All that a plan would destroy, or might. Weaver's own flags will not do: it calls the removal of an Assumption
 * destructive, and any new T-SQL object uncertain.
 */
export function lossesOf(plan: Plan): Loss[] {
  const rebuilt = new Set(
    plan.objects
      .filter((object) => object.selected_for_drop && object.classification !== "removed")
      .map(({ identity }) => identity),
  );
  const losses = plan.actions.flatMap((action) => lossesIn(action, placeOf(plan, action.target_id), rebuilt));
  const named = new Set(losses.map(({ id }) => id));
  for (const { identity: id, target_id, selected_for_drop, is_validation } of plan.objects) {
    if (selected_for_drop && !is_validation && !isCode(id) && !named.has(id)) {
      losses.push({ action: "rebuild", id, detail: `Is dropped from ${placeOf(plan, target_id).label}.` });
    }
  }
  return losses;
}

function lossesIn(action: PlannedAction, place: Place, rebuilt: ReadonlySet<string>): Loss[] {
  const id = action.resource_node_id ?? place.itemId;
  const removals = action.physical_changes.filter(({ effect }) => effect === "remove");
  if (isOnlyCode(action) && isValidationCode(id)) return [];
  if (action.kind === "semantic_model") {
    return [{ action: "redeploy", id, detail: `Replaces the definition of ${place.label}, and may purge its data.` }];
  }
  if (action.kind === "report_definition") {
    return [{ action: "redeploy", id, detail: `Replaces ${place.label}, and any change made to it in Fabric.` }];
  }
  if (action.kind === "materialise_mirror") {
    return [{ action: "rebuild", id, detail: `Replaces what ${place.label} mirrors with a copy of its own.` }];
  }
  if (removals.length > 0) return removals.map((change) => removalOf(action, change, place, rebuilt.has(id)));
  if (action.destructive || action.classification === "drop" || /^(?:drop|prune|delete_file)/.test(action.kind)) {
    return [{ action: "drop", id, detail: `Is removed from ${place.label}.` }];
  }
  if (action.table_shape?.authored_setup_deferred) {
    return [{ action: "run", id, detail: `Runs its setup statements in ${place.label}, which may change anything.` }];
  }
  // The drop that comes before a rebuild is listed already.
  if (rebuilt.has(id) && !isCode(id)) return [];
  if (replacesData(action)) return [{ action: "rebuild", id, detail: `Replaces what is now in ${place.label}.` }];
  return isUnforeseeable(action, id)
    ? [{ action: "run", id, detail: `In ${place.label}: ${action.uncertainty}.` }]
    : [];
}

function removalOf(action: PlannedAction, change: PlannedChange, place: Place, isRebuilt: boolean): Loss {
  const isShortcut = action.kind === "drop_shortcut";
  const id = action.resource_node_id ?? idOf(change, place);
  const what = `the ${isShortcut ? "shortcut" : NOUNS[change.object_kind]} ${change.name} from ${place.label}`;
  const contents = isShortcut ? ", and keeps what it points to" : (CONTENTS[change.object_kind] ?? "");
  if (action.kind.startsWith("prune_")) {
    return { action: "prune", id, detail: `Drops ${what}${contents}. The project does not declare it.` };
  }
  if (!isRebuilt) return { action: "drop", id, detail: `Drops ${what}${contents}.` };
  const after = contents !== "" && !isShortcut ? "It is made again, empty until a Load." : "It is made again.";
  return { action: "rebuild", id, detail: `Drops ${what}${contents}. ${after}` };
}

/** A pruned object has no id in the plan. */
function idOf({ object_kind: kind, name }: PlannedChange, { itemId }: Place): string {
  return objectId(itemId, name, kind === "folder" || kind === "folder_schema" ? "Files" : "Tables");
}

function isOnlyCode({ physical_changes: changes }: PlannedAction): boolean {
  return changes.length > 0 && changes.every(({ object_kind: kind }) => kind === "file" || kind === "stored_procedure");
}

function replacesData({ kind, classification }: PlannedAction): boolean {
  return (kind === "build_table" || kind === "build_folder") && classification !== "create";
}

/** Making something new is foreseeable enough, and so is renewing a procedure of Weaver's own. */
function isUnforeseeable({ kind, classification, uncertainty }: PlannedAction, id: string): boolean {
  if (!uncertainty) return false;
  return !(kind.startsWith("build_") && (classification === "create" || id.includes("/procedure:_/")));
}

function placeOf({ plan }: Plan, targetId: string): Place {
  const target = plan.targets.find(({ id }) => id === targetId);
  if (!target) return { itemId: targetId, label: targetId };
  const { logical_item_type: type, logical_item_name: name } = target;
  return { itemId: `${type}/${name}`, label: `the ${type} ${target.item_name}` };
}
