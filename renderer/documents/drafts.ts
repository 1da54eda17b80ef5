import { backend } from "../backend/connection.ts";
import { draftOf, isDirty } from "./buffer.ts";
import { bufferAt } from "./documents-store.ts";

let lastTask: Promise<unknown> = Promise.resolve();

/** Runs file work one task at a time, so that a slow read or draft can never land after the save that outdates it. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = lastTask.then(task);
  lastTask = result.catch(() => undefined);
  return result;
}

/** Paths whose draft in the backend may differ from their buffer. */
const unkept = new Set<string>();

/**
 * Makes the backend's draft match the buffer. There is no delay to lose keystrokes in: edits made while one write
 * is under way share the next.
 */
export function keepDraft(path: string): Promise<void> {
  unkept.add(path);
  return flushDrafts();
}

/** Resolves once every edit is safe in the backend. A draft that fails is tried again on the next call. */
export function flushDrafts(): Promise<void> {
  return inTurn(async () => {
    for (const path of Array.from(unkept)) {
      const buffer = bufferAt(path);
      await (buffer && isDirty(buffer) ? backend().keepDraft(draftOf(buffer)) : backend().discardDraft(path));
      if (bufferAt(path) === buffer) unkept.delete(path);
    }
  });
}

/** Whether closing the window now would lose an edit. */
export function hasUnkeptEdits(): boolean {
  return unkept.size > 0;
}
