import type { PreviewResult, Verdict } from "../../../../shared/preview/result.ts";
import { keepable, type InstalledRun } from "./installed-run.ts";
import { recordTests, type TestRecord } from "./records.ts";
import { basisOf, versionsOf } from "./run-basis.ts";

/** A commit waits for the disk, so the results of this long share one. A kill loses no more than those. */
const BATCH_MILLISECONDS = 250;

const OUTCOMES: Record<Verdict, TestRecord["outcome"]> = {
  passed: "Succeeded",
  failed: "Failed",
  error: "Error",
  unsupported: "Error",
  blocked: "Blocked",
};

/** Puts a Test's results in the catalogue as they come: counts and messages, and never rows. */
export interface Recorder {
  add(id: string, startedAt: Date, result: PreviewResult): void;
  /** Commits the rest. Refuses if any commit has failed. */
  finish(): Promise<void>;
}

/** As Weaver counts, to whom a compiled expectation returns one row or none. */
function failureCountOf({ verdict, rowCount, expectation }: PreviewResult): number | null {
  if (verdict !== "passed" && verdict !== "failed") return null;
  return expectation ? Number(verdict === "failed") : rowCount;
}

/** For one Test. */
export function createRecorder({ store, run, objects, workflowId, seen }: InstalledRun): Recorder {
  const versionOf = versionsOf(objects, seen);
  const waiting: TestRecord[] = [];
  let timer: NodeJS.Timeout | undefined;
  let committed = Promise.resolve();

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    const batch = waiting.splice(0);
    if (batch.length === 0) return;
    committed = committed.then(() => store.transaction((database) => recordTests(database, batch)));
    // `finish` reports it.
    committed.catch(() => {});
  }

  return {
    add(id, startedAt, result) {
      const { verdict, message, comparison, needs, milliseconds, sources } = result;
      const failureCount = failureCountOf(result);
      const counts = comparison
        ? { missing_count: comparison.missing.rowCount, unexpected_count: comparison.unexpected.rowCount }
        : { violation_count: failureCount };
      const details = failureCount === null ? needs && { needs } : counts;
      // Python can read tables that no scan of its text would find.
      const reads = [...(objects.get(id)?.reads ?? []), ...sources.map(({ relationId }) => relationId)];
      waiting.push({
        id,
        generation: objects.get(id)?.generation ?? null,
        workflowId,
        startedAt: startedAt.toISOString(),
        completedAt: new Date(startedAt.getTime() + milliseconds).toISOString(),
        outcome: OUTCOMES[verdict],
        failureCount,
        isNotRunHere: verdict === "unsupported",
        message: message && keepable(run, message),
        basis: basisOf(reads, versionOf, run.settings),
        ...(details && { details }),
      });
      timer ??= setTimeout(flush, BATCH_MILLISECONDS);
    },
    finish() {
      flush();
      return committed;
    },
  };
}
