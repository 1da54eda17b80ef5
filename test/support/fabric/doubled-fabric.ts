import { onTestFinished } from "vitest";
import { createFabric } from "../../../electron/backend/fabric/service/create-fabric.ts";
import type { Progress } from "../../../shared/api/progress.ts";
import { scratchFolder } from "../project-on-disk.ts";
import { startRestDouble } from "./rest-double.ts";

/** The real client on a REST double that lasts for one test. Its waits only move `time`. */
export async function doubledFabric() {
  const double = await startRestDouble();
  onTestFinished(() => double.close());
  const dataFolder = scratchFolder();
  const time = { passed: 0 };
  const start = Date.now();
  const clock = {
    now: () => start + time.passed,
    sleep: async (milliseconds: number) => void (time.passed += milliseconds),
  };
  const controller = new AbortController();
  const labels: string[] = [];
  const work = { signal: controller.signal, report: ({ label }: Progress) => void labels.push(label) };
  const fabric = createFabric({ dataFolder, variables: double.variables, clock });
  return { double, fabric, dataFolder, time, controller, labels, work };
}
