import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ZodType } from "zod";
import type { Project } from "../../../../shared/project/model.ts";
import { redact, secretsIn } from "../../fabric/service/redact.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import { inTurn } from "../../in-turn.ts";
import { requireTrust } from "../../trust.ts";
import type { Work } from "../../work.ts";
import type { WorkspaceContext } from "../workspace.ts";
import { readConfig, type ConfigFile } from "./configs.ts";
import { requireDev } from "./dev-marks.ts";
import { findWeaver } from "./find-weaver.ts";
import { readReply, type Reply } from "./reply.ts";
import { spawnWeaver } from "./spawn-weaver.ts";

/** Leave to change a workspace: the user trusts the project, and has marked this very config's workspace as dev. */
export interface Permit extends ConfigFile {
  readonly context: WorkspaceContext;
  readonly project: Project;
}

export interface Call<Body> {
  readonly command: "build" | "load" | "test";
  /** Each whole, as `--name=value`, so that no value is read as an option. */
  readonly options: readonly string[];
  readonly operands: readonly string[];
  readonly label: string;
  readonly shape: ZodType<Body>;
}

/** The user's `weaver`, bound to a copy of the config that was permitted. */
export interface Command {
  /** Its working directory, which is private and is deleted afterwards. */
  readonly folder: string;
  call<Body>(call: Call<Body>): Promise<Reply<Body>>;
}

/** `action` starts the sentence of a refusal, as "A Build" does. */
export async function requirePermit(context: WorkspaceContext, path: string, action: string): Promise<Permit> {
  const file = await readConfig(context.root, path);
  await requireDev(context, path, file.config.workspace, action);
  await requireTrust(context, `${action} in Fabric`);
  return { ...file, context, project: await context.project() };
}

/** Tasks on one Fabric workspace take turns, so that none outdates another's plan. */
export function withCommand<Result>(
  { context, config, text }: Permit,
  work: Work,
  task: (command: Command) => Promise<Result>,
): Promise<Result> {
  work.report({ label: "Starting Weaver", fraction: null });
  return inTurn(`weaver ${config.workspace}`, async () => {
    const weaver = await findWeaver(context, work.signal);
    const folder = await explainingFailure("make a temporary folder", async () =>
      realpath(await mkdtemp(join(tmpdir(), "selvedge-weaver-"))),
    );
    const configFile = join(folder, "workspace-config.yml");
    const always = ["--json", "--non-interactive", `--workspace-config=${configFile}`];
    try {
      await explainingFailure("copy the workspace config", () => writeFile(configFile, text));
      return await task({
        folder,
        async call({ command, options, operands, label, shape }) {
          const args = [command, ...always, ...options, ...(operands.length > 0 ? ["--", ...operands] : [])];
          const reply = readReply(await spawnWeaver(weaver, args, { folder, label }, work), shape);
          return "fault" in reply ? { body: null, fault: redact(reply.fault, secretsIn(weaver.variables)) } : reply;
        },
      });
    } finally {
      // A folder that cannot be deleted must not cost the user the report.
      await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
    }
  });
}
