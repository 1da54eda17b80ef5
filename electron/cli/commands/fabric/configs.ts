import type { FabricWorkspace } from "../../../../shared/api/fabric.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { createConfig, listWorkspaces, markDev, readConfig } from "../../../backend/workspaces/fabric/configs.ts";
import { configPathOf } from "../../find-workspace.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { commandText } from "../../output/command-text.ts";
import { printable, styled } from "../../output/terminal-text.ts";
import { withContext } from "../../with-context.ts";

interface CreateOptions extends CommonOptions {
  readonly name: string;
  readonly catalogue?: string;
  readonly environment?: string;
  readonly target?: readonly string[];
}

/** Lists the project's workspace configs, and contacts none. */
export function list(options: CommonOptions): Promise<Outcome> {
  return withContext(options, async ({ context }) => {
    const workspaces = await listWorkspaces(context);
    const none = 'The project has no workspace config. Make one with "selvedge workspace create".';
    return {
      exitCode: EXIT.ok,
      json: { workspaces },
      lines: () => (workspaces.length > 0 ? workspaces.map(lineOf) : [none]),
    };
  });
}

/** Writes a new config at a path in the project. Without `--target`, each item has its own name in Fabric. */
export function create(given: string, options: CreateOptions): Promise<Outcome> {
  return withContext(options, async ({ context }) => {
    const { name: workspace, catalogue, environment = null, target } = options;
    const path = configPathOf(context.root, given);
    const { items } = await context.project();
    const targets = target?.map(parseTarget) ?? items.map(({ id, name }) => [id, name] as const);
    const config = {
      workspace,
      catalogue: catalogue === undefined || catalogue.includes("/") ? (catalogue ?? null) : `Warehouse/${catalogue}`,
      environment,
      targets: Object.fromEntries(targets),
    };
    await createConfig(context.root, path, config);
    const next = `To build there, mark it as dev: ${commandText(["workspace", "dev", path])}`;
    return { exitCode: EXIT.ok, json: { path, config }, lines: () => [`Created ${printable(path)}.`, next] };
  });
}

/** Gives or takes back the mark that lets Build, Load and Test change a workspace. */
export function dev(given: string, options: CommonOptions & { readonly revoke?: boolean }): Promise<Outcome> {
  return withContext(options, async ({ context }) => {
    const [path, isDev] = [configPathOf(context.root, given), !options.revoke];
    await markDev(context, path, isDev);
    const line = isDev
      ? `${(await readConfig(context.root, path)).config.workspace} is a dev workspace: Build, Load and Test may change it.`
      : `${path} is not a dev workspace: Build, Load and Test are refused there.`;
    return { exitCode: EXIT.ok, json: { path, isDev }, lines: () => [printable(line)] };
  });
}

function lineOf({ path, config, fault, isDev }: FabricWorkspace): string {
  const state = config ? printable(config.workspace) : styled("red", printable(fault ?? ""));
  return `${printable(path)}: ${state}${isDev ? ` ${styled("green", "(dev)")}` : ""}`;
}

function parseTarget(text: string): readonly [string, string] {
  const [, itemId, name] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (itemId !== undefined && name !== undefined) return [itemId, name];
  throw new Refusal("usage", `${text} is not a target. Write ITEM=NAME, such as Warehouse/Ops=OpsDev.`);
}
