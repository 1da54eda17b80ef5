import { execFile } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PYTHON } from "../python-path.ts";

/** `plan` is a Build's dry run. */
export type Step = "plan" | "build" | "load" | "test";

/** What the stand-in's workspace holds, beyond what has been built into it. Ids are full: `Warehouse/Ops/Parcel.Rule`. */
export interface Scenario {
  readonly version?: string;
  /** Tables that somebody made by hand, by item. A Build prunes them. */
  readonly unmanaged?: Readonly<Record<string, readonly string[]>>;
  /** The engine's refusal to install something, by its file's path, or by its id in the plan where Weaver gives no file. */
  readonly buildErrors?: Readonly<Record<string, string>>;
  readonly loadErrors?: Readonly<Record<string, string>>;
  /** Leaves `--stale` nothing to load. */
  readonly isFresh?: boolean;
  /** A validation that is not here passes. */
  readonly results?: Readonly<Record<string, ValidationScenario>>;
  readonly replies?: { readonly [Name in Step]?: Reply };
}

interface ValidationScenario {
  /** Any row fails it. A row may be JSON text, for numbers that JavaScript would round. A Test's have `_weaver_side`. */
  readonly rows?: readonly (string | Readonly<Record<string, unknown>>)[];
  /** Why it could not be run. */
  readonly invalid?: string;
  readonly executed?: boolean;
}

interface Reply {
  /** Printed in place of the report, and nothing is done. */
  readonly stdout?: string;
  readonly stderr?: string;
  readonly exitCode?: number;
  /** Starts a child, prints "Waiting with process <id>", and waits to be stopped. */
  readonly hangs?: boolean;
}

export interface Call {
  readonly step: Step;
  readonly args: readonly string[];
  /** Its working directory. */
  readonly folder: string;
}

export interface StandInWeaver {
  /** For SELVEDGE_WEAVER. */
  readonly program: string;
  /** Replaces the scenario, from the next call on. */
  steer(scenario: Scenario): void;
  /** The calls so far that the real parser accepted, but for `install`'s. */
  calls(): Call[];
  /** Builds a project's items into the workspace, as an earlier Build would have. */
  install(root: string, configPath: string, items: readonly string[]): Promise<void>;
  /** Starts from what another has had built, which is quicker than `install`. */
  copyFrom(other: StandInWeaver): void;
}

/** A config for the example project. */
export const EXAMPLE_CONFIG = `workspace: Parcels Dev
catalogue: Warehouse/Catalogue
environment: Runtime
targets:
  Lakehouse/Landing: LandingDev
  Warehouse/Ops: OpsDev
`;

const SCRIPT = join(import.meta.dirname, "weaver_stand_in.py");

/** Makes a stand-in for `weaver` in a folder outside the project. It starts with an empty workspace, and needs a POSIX shell. */
export function standInWeaver(folder: string, scenario: Scenario = {}): StandInWeaver {
  const program = join(folder, "weaver");
  const log = join(folder, "calls.jsonl");
  const steer = (next: Scenario): void => writeFileSync(join(folder, "scenario.json"), JSON.stringify(next));
  const command = [PYTHON, "-B", SCRIPT, folder].map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, `#!/bin/sh\nexec ${command.join(" ")} "$@"\n`, { mode: 0o755 });
  steer(scenario);
  return {
    program,
    steer,
    calls: () =>
      (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : []).map((line) => JSON.parse(line)),
    async install(root, configPath, items) {
      const options = ["--json", "--non-interactive", `--workspace-config=${join(root, configPath)}`];
      await promisify(execFile)(program, ["build", root, ...options, ...items.map((item) => `--item=${item}`)]);
      writeFileSync(log, "");
    },
    copyFrom: (other) => copyFileSync(join(other.program, "../state.json"), join(folder, "state.json")),
  };
}
