import { expect, test } from "vitest";
import { shareTask } from "../../../../../electron/backend/fabric/service/shared-task.ts";

function started() {
  const runs: { signal: AbortSignal; finish: (value: string) => void }[] = [];
  const task = shareTask((signal) => new Promise<string>((finish) => void runs.push({ signal, finish })));
  const controller = new AbortController();
  return { runs, task, cancelled: task(controller.signal), cancel: () => controller.abort(new Error("Cancelled")) };
}

test("one caller's cancel leaves the task running for another", async () => {
  const { runs, task, cancelled, cancel } = started();
  const kept = task(new AbortController().signal);
  cancel();
  await expect(cancelled).rejects.toThrow("Cancelled");
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([false]);
  runs[0]?.finish("done");
  expect(await kept).toBe("done");
});

test("the last caller's cancel gives it up, and the next caller starts afresh", async () => {
  const { runs, task, cancelled, cancel } = started();
  cancel();
  await expect(cancelled).rejects.toThrow("Cancelled");
  const next = task(new AbortController().signal);
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  runs[1]?.finish("again");
  expect(await next).toBe("again");
});
