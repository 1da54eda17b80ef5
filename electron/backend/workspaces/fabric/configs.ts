import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { FabricWorkspace } from "../../../../shared/api/fabric.ts";
import { formatConfig, parseConfig, resemblesConfig } from "../../../../shared/fabric/config-file.ts";
import type { WorkspaceConfig } from "../../../../shared/fabric/config.ts";
import { isSkipped, ITEM_FOLDERS } from "../../../../shared/project/layout.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { LOCAL_WORKSPACE } from "../../../../shared/workspace/model.ts";
import { readFileVersion } from "../../files/file-version.ts";
import { resolveInProject } from "../../files/project-path.ts";
import { createAtomically } from "../../files/write-atomically.ts";
import type { TrustScope } from "../../trust.ts";
import { readDevMarks, writeDevMark } from "./dev-marks.ts";

/** A config as its file stood at one moment. */
export interface ConfigFile {
  readonly path: string;
  readonly text: string;
  readonly config: WorkspaceConfig;
}

const YAML_FILE = /\.ya?ml$/i;

/** The search takes the shallowest first. A config beyond it can still be named by its path. */
const MAX_FOLDERS_SEARCHED = 2000;

/** The project's workspace configs by path, with those that Weaver would refuse. */
export async function listWorkspaces(scope: TrustScope): Promise<FabricWorkspace[]> {
  const marks = await readDevMarks(scope);
  const workspaces: FabricWorkspace[] = [];
  for (const path of await findYamlFiles(scope.root)) {
    const { text, config, fault } = await inspect(scope.root, path);
    if (config === null && !resemblesConfig(path, text)) continue;
    workspaces.push({ path, config, fault, isDev: config !== null && marks.get(path) === config.workspace });
  }
  return workspaces;
}

/** Refuses a path that leaves the project, a missing file, and a config that Weaver would refuse. */
export async function readConfig(root: string, path: string): Promise<ConfigFile> {
  const text = await readText(root, path);
  const { config, fault } = parseConfig(text);
  if (config === null) throw new Refusal("bad-workspace-config", `Cannot use ${path}. ${fault}`);
  return { path, text, config };
}

/** Writes a new config, and never replaces a file. */
export async function createConfig(root: string, path: string, config: WorkspaceConfig): Promise<void> {
  const file = await resolveInProject(root, path);
  if (!YAML_FILE.test(path) || !path.split("/").every((_, end, parts) => isSearched(parts.slice(0, end + 1)))) {
    const advice = "Give it a name such as workspace-config.yml, outside the items' folders.";
    throw new Refusal("bad-workspace-config", `${path} is no place for a workspace config. ${advice}`);
  }
  const text = formatConfig(config);
  const { fault } = parseConfig(text);
  if (fault !== null) throw new Refusal("bad-workspace-config", `Cannot create ${path}. ${fault}`);
  await createAtomically(file, text);
}

/** Marks the Fabric workspace that a config names now, or takes the mark off. */
export async function markDev(scope: TrustScope, path: string, isDev: boolean): Promise<void> {
  await writeDevMark(scope, path, isDev ? (await readConfig(scope.root, path)).config.workspace : null);
}

async function readText(root: string, path: string): Promise<string> {
  const version = await readFileVersion(await resolveInProject(root, path));
  if (version) return version.text;
  const advice = `Use ${LOCAL_WORKSPACE}, or the path of a Weaver workspace config in the project.`;
  throw new Refusal("unknown-workspace", `There is no workspace ${path}. ${advice}`);
}

async function inspect(
  root: string,
  path: string,
): Promise<{ text: string } & Omit<FabricWorkspace, "path" | "isDev">> {
  try {
    const text = await readText(root, path);
    const isWorthParsing = text.includes("workspace") || resemblesConfig(path, text);
    return { text, ...(isWorthParsing ? parseConfig(text) : { config: null, fault: null }) };
  } catch (error) {
    if (error instanceof Refusal) return { text: "", config: null, fault: error.message };
    throw error;
  }
}

async function findYamlFiles(root: string): Promise<string[]> {
  const folders: string[][] = [[]];
  const paths: string[] = [];
  for (const folder of folders) {
    const entries = await readdir(join(root, ...folder), { withFileTypes: true }).catch(() => []);
    if (folder.length > 0 && entries.some(({ name }) => name === "pyvenv.cfg")) continue;
    for (const entry of entries) {
      const parts = [...folder, entry.name];
      if (!isSearched(parts)) continue;
      if (entry.isDirectory() && folders.length < MAX_FOLDERS_SEARCHED) folders.push(parts);
      else if (YAML_FILE.test(entry.name)) paths.push(parts.join("/"));
    }
  }
  return paths.toSorted();
}

function isSearched(parts: readonly string[]): boolean {
  const path = parts.join("/");
  return !ITEM_FOLDERS.includes(path) && !isSkipped(path) && parts.at(-1) !== "node_modules";
}
