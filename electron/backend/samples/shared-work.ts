import type { Progress } from "../../../shared/api/progress.ts";
import { unlessAborted } from "../engines/engine.ts";
import type { Work } from "../work.ts";

/** Each keystroke ends one preview and starts the next, so a task outlives its last waiter by this long. */
const PATIENCE_MILLISECONDS = 2000;

/** Joins the task that is running under `key`, or else starts it. */
export type ShareWork<Result> = (key: string, work: Work, task: (work: Work) => Promise<Result>) => Promise<Result>;

interface Shared<Result> {
  readonly result: Promise<Result>;
  readonly controller: AbortController;
  readonly waiters: Set<Work>;
  latest?: Progress;
  abandoning?: NodeJS.Timeout;
}

/** A task reports to all who wait for it, and is stopped once nobody does. */
export function workSharer<Result>(patience = PATIENCE_MILLISECONDS): ShareWork<Result> {
  const running = new Map<string, Shared<Result>>();

  function start(key: string, task: (work: Work) => Promise<Result>): Shared<Result> {
    const controller = new AbortController();
    const report = (progress: Progress): void => {
      shared.latest = progress;
      for (const waiter of shared.waiters) waiter.report(progress);
    };
    const result = Promise.resolve({ signal: controller.signal, report })
      .then(task)
      .finally(() => forget(key, shared));
    const shared: Shared<Result> = { result, controller, waiters: new Set() };
    running.set(key, shared);
    return shared;
  }

  function forget(key: string, shared: Shared<Result>): void {
    clearTimeout(shared.abandoning);
    if (running.get(key) === shared) running.delete(key);
  }

  return async (key, { signal, report }, task) => {
    signal.throwIfAborted();
    const shared = running.get(key) ?? start(key, task);
    const waiter = { signal, report };
    clearTimeout(shared.abandoning);
    shared.waiters.add(waiter);
    if (shared.latest) report(shared.latest);
    try {
      return await unlessAborted(shared.result, signal);
    } finally {
      shared.waiters.delete(waiter);
      if (shared.waiters.size === 0 && running.get(key) === shared) {
        shared.abandoning = setTimeout(() => {
          forget(key, shared);
          shared.controller.abort();
        }, patience).unref();
      }
    }
  };
}
