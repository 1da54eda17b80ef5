import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useEffect, useId } from "react";
import { create } from "zustand";
import type { Progress } from "../../shared/api/progress.ts";
import { backend } from "./connection.ts";

/** A program may print without end, and its last lines matter most. */
const KEPT_OUTPUT_CHARACTERS = 100_000;

/** By channel. `output` is all that has been printed so far. */
const useReports = create<ReadonlyMap<string, Progress>>(() => new Map());

export function progressed(channel: string, progress: Progress): void {
  useReports.setState((reports) => {
    const output = ((reports.get(channel)?.output ?? "") + (progress.output ?? "")).slice(-KEPT_OUTPUT_CHARACTERS);
    return new Map(reports).set(channel, { ...progress, output });
  }, true);
}

export function forgetProgress(channel: string): void {
  if (!useReports.getState().has(channel)) return;
  useReports.setState((reports) => new Map([...reports].filter(([name]) => name !== channel)), true);
}

/** All that the latest request on a channel has printed. */
export function outputOf(channel: string): string | undefined {
  return useReports.getState().get(channel)?.output;
}

/** Null until the request on the channel has reported. */
export function useProgress(channel: string): Progress | null {
  return useReports((reports) => reports.get(channel) ?? null);
}

/** With no connection there is nothing left to cancel. */
export function cancelQuietly(channel: string): void {
  void Promise.resolve()
    .then(() => backend().cancel(channel))
    .catch(() => undefined);
}

/** A long request that the user starts. Its `data` is null where it was cancelled. */
export type Job<Result, Input = void> = UseMutationResult<Result | null, Error, Input> & {
  readonly progress: Progress | null;
  readonly cancel: () => void;
};

/** The job ends with the component that shows it, since nobody could stop it after that. */
export function useJob<Result, Input = void>(
  start: (channel: string, input: Input) => Promise<Result | null>,
  onDone?: (result: Result) => void,
): Job<Result, Input> {
  const channel = useId();
  const mutation = useMutation({
    mutationFn: (input: Input) => start(channel, input),
    onMutate: () => forgetProgress(channel),
    onSuccess: (result) => result !== null && onDone?.(result),
  });
  const { isPending } = mutation;
  useEffect(() => (isPending ? () => cancelQuietly(channel) : undefined), [channel, isPending]);
  useEffect(() => () => forgetProgress(channel), [channel]);
  return { ...mutation, progress: useProgress(channel), cancel: () => cancelQuietly(channel) };
}
