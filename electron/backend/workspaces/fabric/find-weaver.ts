import { homedir } from "node:os";
import { join } from "node:path";
import { Refusal } from "../../../../shared/refusal.ts";
import {
  describeMachine,
  findPrograms,
  outsideProject,
  pathOf,
  WINDOWS,
  type Machine,
  type Variables,
} from "../../python/machine.ts";
import { runProgram } from "../../python/run-program.ts";
import type { TrustScope } from "../../trust.ts";

/** The user's `weaver` command, and what it is started with. */
export interface Weaver {
  readonly program: string;
  readonly version: string;
  readonly variables: Variables;
}

/** The first release whose Build can be dry-run in the form that we read. */
const OLDEST = { major: 0, minor: 10 };
const REQUIREMENT = `"weaverstack>=${OLDEST.major}.${OLDEST.minor}"`;
const INSTALL = `uv tool install --force ${REQUIREMENT} (or pipx install --force ${REQUIREMENT})`;
const PROBE_MILLISECONDS = 60_000;

/** Finds `weaver` and asks its version, which reaches no network. Refuses with the command that installs it. */
export async function findWeaver(
  { dataFolder, root }: TrustScope,
  signal: AbortSignal,
  inherited: NodeJS.ProcessEnv = process.env,
): Promise<Weaver> {
  const machine = await describeMachine(dataFolder, root, inherited);
  const program = await locate(machine);
  const variables = { ...machine.variables, PYTHONUTF8: "1", PYTHONUNBUFFERED: "1", NO_COLOR: "1" };
  const limited = AbortSignal.any([signal, AbortSignal.timeout(PROBE_MILLISECONDS)]);
  const { ok, lines } = await runProgram(program, ["--version"], { variables, signal: limited });
  signal.throwIfAborted();
  const [, version, major, minor] = /^weaverstack ((\d+)\.(\d+)\S*)/m.exec(lines.join("\n")) ?? [];
  if (!ok || version === undefined) {
    const said = lines.at(-1) ?? "It printed nothing";
    const cause = `${program} did not give a version of Weaver, so it is broken, too old or another program (${said}).`;
    throw new Refusal("weaver-missing", `${cause} Install Weaver with: ${INSTALL}`);
  }
  if ((Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0) {
    throw new Refusal(
      "weaver-too-old",
      `${program} is Weaver ${version}, which is too old. Update it with: ${INSTALL}`,
    );
  }
  return { program, version, variables };
}

/** Where SELVEDGE_WEAVER is set, no other is ever tried. */
async function locate(machine: Machine): Promise<string> {
  const named = machine.variables.SELVEDGE_WEAVER;
  const [program] = named
    ? await outsideProject(machine.root, [named])
    : await findPrograms(machine, [...pathOf(machine.variables), ...usualFolders(machine.variables)], /^weaver$/i);
  if (program !== undefined) return program;
  const cause = named
    ? `SELVEDGE_WEAVER is ${named}, which is not the full path of a program outside the project. Correct it, or unset it.`
    : "The weaver command was not found outside the project. If you have it, set SELVEDGE_WEAVER to its full path.";
  throw new Refusal("weaver-missing", `${cause} Install Weaver with: ${INSTALL}`);
}

/** Where uv and pipx leave commands. An app started from the Dock or a menu lacks the shell's PATH. */
function usualFolders({ UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME }: Variables): string[] {
  const chosen = [UV_TOOL_BIN_DIR, PIPX_BIN_DIR, XDG_BIN_HOME].filter((folder) => folder !== undefined);
  return [...chosen, join(homedir(), ".local", "bin"), ...(WINDOWS ? [] : ["/opt/homebrew/bin", "/usr/local/bin"])];
}
