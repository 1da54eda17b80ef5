import { Halt } from "../../../shared/preview/halt.ts";
import type { Item, Project } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { FabricAccess } from "./fabric-access.ts";
import type { RemoteEngine, RemoteRun } from "./remote-engine.ts";

/** Lends the engine that runs an item's code. As in Weaver, an item that has no target goes by its own name. */
export async function withEngine<Result>(
  remote: FabricAccess,
  { project, config }: RemoteRun,
  itemId: string,
  task: (engine: RemoteEngine) => Promise<Result>,
): Promise<Result> {
  const { type } = requireItem(project, itemId);
  try {
    return await task(await remote.engine(type));
  } catch (error) {
    const isUnknownName = error instanceof Refusal && error.code === "item-not-found";
    if (!isUnknownName || Object.hasOwn(config.targets, itemId)) throw error;
    const advice = `If it has another name in Fabric, add "${itemId}: NAME" under targets.`;
    throw new Refusal(error.code, `${error.message} The config gives ${itemId} no target. ${advice}`);
  }
}

/** Halts where the project has no such item. */
export function requireItem({ items }: Project, itemId: string): Item {
  const item = items.find(({ id }) => id === itemId);
  if (item) return item;
  throw new Halt("error", `The project has no item ${itemId}. Choose another.`);
}
