import type { Workspace, WorkspaceContext } from "../workspace.ts";
import { build } from "./build.ts";
import { requirePermit, type Permit } from "./command.ts";
import { readConfig } from "./configs.ts";
import { load } from "./load.ts";
import { openRecords } from "./records.ts";
import { test } from "./test.ts";

/** The Fabric workspace that a config names. The file is read again for each request, since it may come to name another. */
export async function openFabricWorkspace(context: WorkspaceContext, path: string): Promise<Workspace> {
  await readConfig(context.root, path);
  const records = openRecords(context, path);

  async function changing<Result>(action: string, task: (permit: Permit) => Promise<Result>): Promise<Result> {
    const permit = await requirePermit(context, path, action);
    return task(permit).finally(() => records.refresh());
  }

  return {
    ...records,
    build: (selection, work, consent = null) =>
      changing("A Build", (permit) => build(permit, selection, work, consent)),
    load: (selection, { onlyStale }, work) => changing("A Load", (permit) => load(permit, selection, onlyStale, work)),
    test: (selection, { limit }, work) => changing("A Test", (permit) => test(permit, selection, limit, work)),
    // Fabric tells of no change, and to ask it unbidden would keep a capacity awake.
    watch() {},
  };
}
