import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Figure {
  readonly measure: string;
  readonly unit: "ms" | "MB";
  readonly value: number;
  readonly baseline: string;
  readonly baselineValue: number;
  /** The highest ratio of value to baseline that is good enough. */
  readonly target?: number;
}

export type Benchmark = () => AsyncGenerator<Figure>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** The median of several runs, one after another. */
export async function medianOf(runs: number, run: (index: number) => Promise<number>): Promise<number> {
  const values = [];
  for (let index = 0; index < runs; index++) values.push(await run(index));
  return median(values);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A folder that is removed when the benchmarks end. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "selvedge-bench-")));
  process.setMaxListeners(0).on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The resident memory of a process and its children, in MB. It needs `ps`, so not on Windows. */
export function residentMegabytes(pid: number): number {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number));
  return (
    processes.reduce((sum, [own, parent, kilobytes = 0]) => sum + (own === pid || parent === pid ? kilobytes : 0), 0) /
    1024
  );
}
