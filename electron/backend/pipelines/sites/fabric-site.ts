import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { itemIdOf } from "../../../../shared/document/identity.ts";
import { physicalName } from "../../../../shared/fabric/config.ts";
import { dialectOfItem, inputById } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { parseTypeName, TEXT } from "../../../../shared/sql/types.ts";
import { scratchPath } from "../../engines/scratch.ts";
import { admitDestination } from "../../export/export-path.ts";
import { copyToParquet } from "../../export/stored-rows.ts";
import { writeRows } from "../../export/write-rows.ts";
import type { RemoteRun, TableRows } from "../../fabric/remote-engine.ts";
import { previewRemotely } from "../../fabric/remote-preview.ts";
import { withEngine } from "../../fabric/with-engine.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import type { Run } from "../../preview/run.ts";
import { typeCells } from "../../samples/type-cells.ts";
import type { Work } from "../../work.ts";
import { requirePermit, type Permit } from "../../workspaces/fabric/command.ts";
import { readConfig } from "../../workspaces/fabric/configs.ts";
import { load } from "../../workspaces/fabric/load.ts";
import type { WorkspaceContext } from "../../workspaces/workspace.ts";
import { withPin } from "../pins.ts";
import { failureOf, GATE_ROWS, type Ending, type Export, type Site } from "./site.ts";

/** A table's rows pass through memory. */
const MOST_EXPORTED_ROWS = 1_000_000;

const WRITES = "Its setup may change data, which a gate never does. Write only to temporary tables, and deploy again.";

/** A Fabric workspace, as its config stands now. Only a run that loads needs leave to change it. */
export async function openFabricSite(
  context: WorkspaceContext,
  path: string,
  loads: boolean,
  work: Work,
): Promise<Site> {
  const permit = loads ? await requirePermit(context, path, "A pipeline's load") : null;
  const { config } = permit ?? (await readConfig(context.root, path));
  const project = await context.project();
  const remoteRun: RemoteRun = { ...work, root: context.root, project, config };
  return {
    placeOf(target) {
      const itemId = itemIdOf(target);
      const [type] = itemId.split("/");
      return `fabric/${config.workspace}/${type}/${physicalName(config, itemId)}${target.slice(itemId.length)}`;
    },
    load(target) {
      if (!permit) throw new Error("This run was not to load anything.");
      return loadTarget(permit, target, work);
    },
    export: (action) => exportTable(context, remoteRun, action),
    async judge(pinned) {
      const pinnedContext = { ...context, project: async () => withPin(project, pinned) };
      const subject = { kind: "document", path: pinned.path, text: pinned.text } as const;
      const request = { subject, limit: GATE_ROWS, allowWrites: false };
      const result = await previewRemotely(pinnedContext, config, request, work);
      return result.writes ? { ...result, message: WRITES } : result;
    },
  };
}

async function loadTarget(permit: Permit, target: string, work: Work): Promise<Ending> {
  const itemId = itemIdOf(target);
  const names = target === itemId ? [] : [target.slice(target.lastIndexOf("/") + 1)];
  const { ok, objects } = await load(permit, { items: [itemId], names }, false, work);
  if (!ok) {
    work.signal.throwIfAborted();
    return failureOf(
      target,
      objects.filter(({ outcome }) => outcome === "failed" || outcome === "blocked"),
    );
  }
  const rowCount = objects.reduce((sum, object) => sum + (object.rowCount ?? 0), 0);
  return { kind: "succeeded", rowCount, message: objects.flatMap(({ message }) => message ?? []).join("\n") || null };
}

async function exportTable(context: WorkspaceContext, remoteRun: RemoteRun, { from, to }: Export): Promise<number> {
  const { project, signal, report } = remoteRun;
  const input = inputById(project, from);
  if (!input || input.kind === "External") {
    throw new Refusal("unknown-name", `The project has no table ${from}. Choose another, and deploy again.`);
  }
  const run = await (await context.previewer()).startRun(project, { signal, report });
  await admitDestination(run.places.root, { path: to, replace: true });
  const read = { itemId: input.itemId, parts: input.name.split("."), limit: MOST_EXPORTED_ROWS, filter: null };
  const table = await withEngine(context.remote, remoteRun, input.itemId, (engine) => engine.read(remoteRun, read));
  if (table.rows.length < table.rowCount) {
    const cause = `Fabric gave ${table.rows.length} of the ${table.rowCount} rows of ${input.name}`;
    throw new Refusal("row-limit", `Nothing was exported: ${cause}. Export a View that returns fewer.`);
  }
  await writeCells(run, table, { from, to });
  return table.rowCount;
}

async function writeCells(run: Run, table: TableRows, { from, to }: Omit<Export, "kind">): Promise<void> {
  const dialect = dialectOfItem(from);
  const columns = table.columns.map(({ name, type }) => ({
    name,
    type: parseTypeName(type, dialect) ?? TEXT,
    isGuessed: false,
  }));
  const folder = await scratchPath(run.places.cacheFolder);
  const file = join(folder, "rows");
  try {
    await explainingFailure(`write to the cache in ${run.places.cacheFolder}`, async () => {
      await mkdir(folder);
      const typed = await typeCells(run, { columns, rows: table.rows, dialect }, join(folder, "cells"));
      if (typed.kind === "misfit") {
        throw new Refusal("inexact-rows", `Nothing was exported, as it cannot be written exactly. ${typed.message}`);
      }
      await copyToParquet(run, typed.sql, file);
    });
    await writeRows(run, { file, columns, rowCount: table.rowCount, dialect }, { path: to, replace: true });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
