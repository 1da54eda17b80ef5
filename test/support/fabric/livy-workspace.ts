import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createLakehouseEngine } from "../../../electron/backend/fabric/lakehouse/engine.ts";
import type { RemoteCheck, RemoteRun, TableRead } from "../../../electron/backend/fabric/remote-engine.ts";
import { createFabric } from "../../../electron/backend/fabric/service/create-fabric.ts";
import { UNWATCHED } from "../../../electron/backend/work.ts";
import type { WorkspaceConfig } from "../../../shared/fabric/config.ts";
import { projectOf } from "../check-project.ts";
import { mountLivy, type Interpreter } from "./livy-double.ts";
import { startRestDouble } from "./rest-double.ts";

export const LANDING = "Lakehouse/Landing";

export const CONFIG: WorkspaceConfig = {
  workspace: "Parcels Dev",
  catalogue: null,
  environment: "Weaver",
  targets: { [LANDING]: "Landing_Dev" },
};

/** A check's path and text. */
export type CheckFile = readonly [path: string, text: string];

export function sqlCheck(sql: string, kind = "Assumption", header = ""): CheckFile {
  const text = `/*\n${kind} ID: Parcel.Rule\nDescription: A rule.\n${header}*/\n${sql}\n`;
  return [`${LANDING}/${kind.toLowerCase()}s/Parcel.Rule.sql`, text];
}

export function pythonCheck(imports: string, members: string, kind = "Assumption", header = ""): CheckFile {
  const text = `"""\n${kind} ID: Parcel.Rule\nDescription: A rule.\n${header}"""\nfrom weaver import ${kind}\n${imports}
class Parcel__Rule(${kind}):\n${members.replaceAll(/^/gm, "    ")}\n`;
  return [`${LANDING}/${kind.toLowerCase()}s/Parcel__Rule.py`, text];
}

/** The real engine and the real REST client before the doubles. Every wait is noted, and lasts `pause` instead. */
export async function openLivyWorkspace(interpret: Interpreter, pause = 0) {
  const rest = await startRestDouble();
  const dataFolder = mkdtempSync(join(tmpdir(), "selvedge-livy-data-"));
  const waits: number[] = [];
  const sleep = async (milliseconds: number, signal: AbortSignal): Promise<void> => {
    waits.push(milliseconds);
    await setTimeout(pause, undefined, { signal });
  };
  let skipped = 0;
  const clock = {
    now: () => Date.now() + skipped,
    sleep: async (milliseconds: number) => void (skipped += milliseconds),
  };
  const engine = createLakehouseEngine(createFabric({ dataFolder, variables: rest.variables, clock }), sleep);
  const project = projectOf({ [LANDING]: null });
  const run: RemoteRun = { ...UNWATCHED, root: dataFolder, project, config: CONFIG };
  return {
    rest,
    engine,
    waits,
    livy: mountLivy(rest, interpret),
    lakehouse: rest.addItem(CONFIG.workspace, "Lakehouse", "Landing_Dev"),
    environment: rest.addItem(CONFIG.workspace, "Environment", "Weaver"),
    judge([path, text]: CheckFile, check: Partial<RemoteCheck> = {}, more: Partial<RemoteRun> = {}) {
      const document = project.inspect(path, text).document!;
      return engine.judge({ ...run, ...more }, { document, helpers: {}, limit: 100, allowWrites: false, ...check });
    },
    read(name: string, table: Partial<TableRead> = {}) {
      return engine.read(run, { itemId: LANDING, parts: name.split("."), limit: 100, filter: null, ...table });
    },
    async close() {
      await engine.close();
      await rest.close();
      rmSync(dataFolder, { recursive: true, force: true });
    },
  };
}

export type LivyWorkspace = Awaited<ReturnType<typeof openLivyWorkspace>>;
