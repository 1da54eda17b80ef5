import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { workSharer } from "../../../../electron/backend/samples/shared-work.ts";
import type { Work } from "../../../../electron/backend/work.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function endlessTask() {
  const share = workSharer<never>();
  const started: Work[] = [];
  function join() {
    const controller = new AbortController();
    const fractions: (number | null)[] = [];
    const work: Work = { signal: controller.signal, report: ({ fraction }) => fractions.push(fraction) };
    share("key", work, (shared) => new Promise(() => started.push(shared))).catch(() => {});
    return { fractions, leave: () => controller.abort() };
  }
  return { started, join };
}

test("reports to every waiter, and tells a late one where things stand", async () => {
  const { started, join } = endlessTask();
  const early = join();
  await vi.runAllTimersAsync();
  started[0]?.report({ label: "Reading", fraction: 0.25 });
  const late = join();
  started[0]?.report({ label: "Reading", fraction: 0.5 });
  expect([early.fractions, late.fractions]).toEqual([
    [0.25, 0.5],
    [0.25, 0.5],
  ]);
});

test("outlives a change of waiters, but not the last one", async () => {
  const { started, join } = endlessTask();
  join().leave();
  await vi.advanceTimersByTimeAsync(100);
  const next = join();
  await vi.runAllTimersAsync();
  expect(started.map(({ signal }) => signal.aborted)).toEqual([false]);
  next.leave();
  await vi.runAllTimersAsync();
  join();
  await vi.runAllTimersAsync();
  expect(started.map(({ signal }) => signal.aborted)).toEqual([true, false]);
});
