import { create } from "zustand";
import { messageOf, Refusal } from "../../shared/refusal.ts";
import { EVERYTHING, LOCAL_WORKSPACE, type Consent, type Report, type TestRun } from "../../shared/workspace/model.ts";
import { backend } from "../backend/connection.ts";
import { cancelQuietly, forgetProgress, outputOf } from "../backend/progress.ts";
import { showTab } from "../documents/documents-store.ts";
import { useWorkspace, workspaceChanged } from "./workspace-store.ts";

export const BUILD_CHANNEL = "build";

/** For each failed check. They are held only by the window, until the next run. */
const ROWS_SHOWN = 200;

export type StepName = "Build" | "Load" | "Test";

export interface Step {
  readonly name: StepName;
  readonly state: "waiting" | "running" | "done" | "refused" | "stopped" | "skipped";
  /** While it runs, by this machine's clock. */
  readonly startedAt?: number;
  /** What the `weaver` command printed. */
  readonly output?: string;
  readonly report?: Report;
  readonly runs?: readonly TestRun[];
  /** Why it was refused. */
  readonly message?: string;
  readonly code?: string;
}

/** The latest press of Build. Empty before the first. */
export const useSteps = create<readonly Step[]>(() => []);

export function isBuilding(steps: readonly Step[]): boolean {
  return steps.some(({ state }) => state === "running" || state === "waiting");
}

async function perform(name: StepName, isAlone: boolean, consent: Consent | null): Promise<Step> {
  const workspace = useWorkspace.getState();
  try {
    if (name === "Test") {
      const runs = await backend().test(BUILD_CHANNEL, workspace, EVERYTHING, ROWS_SHOWN);
      return runs ? { name, state: "done", runs } : { name, state: "stopped" };
    }
    const report = await (name === "Build"
      ? backend().build(BUILD_CHANNEL, workspace, EVERYTHING, consent)
      : backend().load(BUILD_CHANNEL, workspace, EVERYTHING, !isAlone));
    return report ? { name, state: "done", report } : { name, state: "stopped" };
  } catch (error) {
    return {
      name,
      state: "refused",
      message: messageOf(error),
      code: error instanceof Refusal ? error.code : undefined,
    };
  }
}

/** Runs the steps in order. A table that does not load blocks only the checks that read it, so Test still follows. */
export async function runSteps(names: readonly StepName[], consent: Consent | null = null): Promise<void> {
  showTab({ kind: "page", key: "Build" });
  if (isBuilding(useSteps.getState())) return;
  let steps = names.map((name): Step => ({ name, state: "waiting" }));
  let goesOn = true;
  for (const [index, name] of names.entries()) {
    steps = steps.with(index, { name, state: goesOn ? "running" : "skipped", startedAt: Date.now() });
    useSteps.setState(steps, true);
    if (!goesOn) continue;
    forgetProgress(BUILD_CHANNEL);
    const step = await perform(name, names.length === 1, consent);
    // The project was closed meanwhile.
    if (useSteps.getState() !== steps) return;
    steps = steps.with(index, { ...step, output: outputOf(BUILD_CHANNEL) });
    useSteps.setState(steps, true);
    workspaceChanged();
    goesOn = step.state === "done" && (name !== "Build" || step.report?.ok === true);
  }
}

/** What the Build button does. On Fabric a Load costs time and capacity, so it is an action of its own. */
export function runUsualSteps(): Promise<void> {
  return runSteps(useWorkspace.getState() === LOCAL_WORKSPACE ? ["Build", "Load", "Test"] : ["Build", "Test"]);
}

export function stopSteps(): void {
  cancelQuietly(BUILD_CHANNEL);
}
