import { create } from "zustand";
import { workspaceChanged } from "../workspace/workspace-store.ts";

/** The pipelines that this window is running. A run goes on when its tab is closed. */
export const useDriven = create<ReadonlySet<string>>(() => new Set());

export function channelOf(pipeline: string): string {
  return `pipeline:${pipeline}`;
}

/** Starts or resumes a run, and waits until it ends or pauses. */
export async function drive(pipeline: string, start: (channel: string) => Promise<unknown>): Promise<void> {
  useDriven.setState((names) => new Set(names).add(pipeline), true);
  try {
    await start(channelOf(pipeline));
  } finally {
    useDriven.setState((names) => new Set([...names].filter((name) => name !== pipeline)), true);
    workspaceChanged();
  }
}
