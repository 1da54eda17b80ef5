import type { Progress } from "../../../shared/api/progress.ts";
import type { Work } from "../work.ts";

/** One window's long requests, each under a name of the window's choosing. */
export interface Channels {
  /** Cancels what was running on the channel. Gives null where the task is cancelled and does not finish. */
  work<Result>(channel: string, task: (work: Work) => Promise<Result>): Promise<Result | null>;
  cancel(channel: string): void;
  cancelAll(): void;
}

export function createChannels(onProgress: (channel: string, progress: Progress) => void): Channels {
  const running = new Map<string, AbortController>();
  return {
    async work(channel, task) {
      running.get(channel)?.abort();
      const controller = new AbortController();
      const { signal } = controller;
      running.set(channel, controller);
      const report = (progress: Progress): void => {
        if (running.get(channel) === controller && !signal.aborted) onProgress(channel, progress);
      };
      try {
        return await task({ signal, report });
      } catch (error) {
        if (signal.aborted) return null;
        throw error;
      } finally {
        if (running.get(channel) === controller) running.delete(channel);
      }
    },
    cancel: (channel) => running.get(channel)?.abort(),
    cancelAll: () => running.forEach((controller) => controller.abort()),
  };
}
