import { z } from "zod";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Fabric, FabricItem, FabricWork, ItemType } from "../fabric.ts";
import { sqlAddressIn } from "./endpoints.ts";
import { FabricError } from "./fabric-error.ts";
import { listAll, type Listed } from "./list.ts";
import { callRest, type Rest } from "./rest.ts";

/** A name can pass to another item with no error to show it, so nothing is believed for long. */
const BELIEVED_MILLISECONDS = 5 * 60_000;
const MOST_NAMES = 20;

const WAREHOUSE = z.object({ properties: z.object({ connectionString: z.string().nullish() }).nullish() });

/** One identity's calls, and what it has found by name. A 404 drops all that it remembers. */
export function openDirectory(rest: Rest): Omit<Fabric, "token"> {
  const lists = memory<readonly Listed[]>(rest.clock.now);
  const hosts = memory<string>(rest.clock.now);

  const call: Fabric["call"] = async (request, work) => {
    try {
      return await callRest(rest, request, work);
    } catch (error) {
      if (isGone(error)) for (const each of [lists, hosts]) each.clear();
      throw error;
    }
  };

  /** What is remembered can show that a name is there, but never that it is not. */
  async function listFor(name: string, path: string, work: FabricWork): Promise<readonly Listed[]> {
    const known = lists.get(path);
    if (known?.some(({ displayName }) => displayName === name)) return known;
    return lists.set(path, await listAll(call, rest.endpoints.roots.fabric, path, work));
  }

  async function findWorkspace(name: string, work: FabricWork): Promise<string> {
    const listed = await listFor(name, "/workspaces", work);
    return pick(listed, name, {
      code: "workspace-not-found",
      owner: "This account",
      noun: "workspace",
      wayOut: "Check the name, the account and its role in the workspace.",
    });
  }

  async function findItem(workspaceName: string, type: ItemType, name: string, work: FabricWork): Promise<FabricItem> {
    const workspaceId = await findWorkspace(workspaceName, work);
    const listed = await listFor(name, `/workspaces/${workspaceId}/items?type=${type}`, work);
    const ofType = listed.filter((item) => (item.type ?? type) === type);
    const id = pick(ofType, name, {
      code: "item-not-found",
      owner: `The workspace ${workspaceName}`,
      noun: type === "SemanticModel" ? "semantic model" : type,
      wayOut: "Correct the workspace config, or create it in Fabric.",
    });
    return { workspaceId, workspaceName, id, name };
  }

  async function hostOf({ workspaceId, id, name }: FabricItem, work: FabricWork): Promise<string> {
    const path = `/workspaces/${workspaceId}/warehouses/${id}`;
    const known = hosts.get(path);
    if (known !== undefined) return known;
    const { properties } = await call({ service: "fabric", method: "GET", path, shape: WAREHOUSE }, work);
    if (properties?.connectionString) return hosts.set(path, properties.connectionString);
    throw new Refusal("fabric-not-ready", `The Warehouse ${name} has no SQL address yet. Try again in a few minutes.`);
  }

  return {
    call,
    findWorkspace,
    findItem: (...found) => findItem(...found).catch(ifGone(() => findItem(...found))),
    async sqlAddressOf(warehouse, work) {
      const { workspaceName, name } = warehouse;
      const afresh = async (): Promise<string> => hostOf(await findItem(workspaceName, "Warehouse", name, work), work);
      return sqlAddressIn(rest.endpoints, await hostOf(warehouse, work).catch(ifGone(afresh)), name);
    },
  };
}

function isGone(error: unknown): boolean {
  return error instanceof FabricError && error.code === "fabric-not-found";
}

function ifGone<Value>(again: () => Promise<Value>): (error: unknown) => Promise<Value> {
  return (error) => {
    if (isGone(error)) return again();
    throw error;
  };
}

/** How to say that a name is not in a list. */
type Wording = Readonly<Record<"code" | "owner" | "noun" | "wayOut", string>>;

function pick(listed: readonly Listed[], name: string, { code, owner, noun, wayOut }: Wording): string {
  const [id, other] = new Set(listed.filter(({ displayName }) => displayName === name).map((each) => each.id));
  if (other !== undefined) {
    throw new Refusal("fabric-ambiguous", `${owner} has more than one ${noun} named "${name}". Rename one in Fabric.`);
  }
  if (id !== undefined) return id;
  throw new Refusal(code, `${owner} has no ${noun} named "${name}". ${whatIsThere(listed, name)} ${wayOut}`);
}

function whatIsThere(listed: readonly Listed[], name: string): string {
  const names = listed.map(({ displayName }) => displayName).toSorted();
  const twin = names.find((each) => each.toLowerCase() === name.toLowerCase());
  if (twin !== undefined) return `It has "${twin}", and case matters.`;
  const rest = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
  return `It has ${names.slice(0, MOST_NAMES).join(", ") || "none"}${rest}.`;
}

interface Memory<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): Value;
  clear(): void;
}

function memory<Value>(now: () => number): Memory<Value> {
  const entries = new Map<string, { value: Value; until: number }>();
  return {
    get(key) {
      const entry = entries.get(key);
      return entry !== undefined && now() < entry.until ? entry.value : undefined;
    },
    set(key, value) {
      entries.set(key, { value, until: now() + BELIEVED_MILLISECONDS });
      return value;
    },
    clear: () => entries.clear(),
  };
}
