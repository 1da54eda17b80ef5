import { appendFile, rm } from "node:fs/promises";
import { Refusal } from "../../../shared/refusal.ts";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure } from "../files/file-errors.ts";
import { inTurn } from "../in-turn.ts";
import type { Session } from "../session/session.ts";

/** The files that one window is sending, each gathered on disk as its parts come. */
export interface Uploads {
  append(uploadId: string, part: Uint8Array): Promise<void>;
  /** Runs a task on the file, once every part sent so far is in it. */
  use<Result>(uploadId: string, task: (file: string) => Promise<Result>): Promise<Result>;
  discard(uploadId: string): void;
}

/** Each upload holds the channel of its own name. So it goes with a `cancel`, its project, or the connection. */
export function createUploads(session: Session): Uploads {
  /** A part that failed leaves its rejection here, so that a file with a gap is never used. */
  const files = new Map<string, Promise<string>>();
  /** A part that comes after its upload has gone must not start a file without its beginning. */
  const ended = new Set<string>();
  const turn = <Result>(uploadId: string, task: () => Promise<Result>) => inTurn(`upload:${uploadId}`, task);

  function begin(uploadId: string): Promise<string> {
    const file = session
      .project()
      .then(({ folders }) => explainingFailure("receive the file", () => scratchPath(folders.cache)));
    void session.work(uploadId, async ({ signal }) => {
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      files.delete(uploadId);
      ended.add(uploadId);
      await turn(uploadId, async () => rm(await file, { force: true }));
    });
    return file;
  }

  return {
    async append(uploadId, part) {
      if (ended.has(uploadId)) throw gone();
      const before = files.get(uploadId) ?? begin(uploadId);
      const after = turn(uploadId, async () => {
        const file = await before;
        await explainingFailure("receive the file", () => appendFile(file, part));
        return file;
      });
      files.set(uploadId, after);
      await after;
    },
    async use(uploadId, task) {
      const file = files.get(uploadId);
      if (!file) throw gone();
      return turn(uploadId, async () => task(await file));
    },
    discard: (uploadId) => session.cancel(uploadId),
  };
}

function gone(): Refusal {
  return new Refusal("unknown-upload", "That file has not arrived, or is gone. Choose it again.");
}
