import { statSync } from "node:fs";

/**
 * Text that differs after any write to a file, or null where there is no plain file to be read. The change time is in
 * it because tools that copy files restore the modification time. It is asked for on every keystroke, and does not
 * wait its turn in the thread pool, which would take ten times as long as the call.
 */
export function stampOf(file: string): string | null {
  try {
    const status = statSync(file, { bigint: true, throwIfNoEntry: false });
    return status?.isFile() ? [status.size, status.mtimeNs, status.ctimeNs, status.ino].join() : null;
  } catch {
    return null;
  }
}

/** How many bytes a file had when it was stamped. */
export function sizeIn(stamp: string): number {
  return Number.parseInt(stamp, 10);
}
