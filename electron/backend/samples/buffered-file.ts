import { closeSync, openSync, writeFileSync } from "node:fs";

const FLUSH_LENGTH = 1 << 18;

/** Writes a text file from many small pieces. It blocks, so it is for the engine's process. */
export function withBufferedFile<Result>(file: string, fill: (write: (text: string) => void) => Result): Result {
  const descriptor = openSync(file, "w");
  let pending = "";
  try {
    const result = fill((text) => {
      pending += text;
      if (pending.length < FLUSH_LENGTH) return;
      writeFileSync(descriptor, pending);
      pending = "";
    });
    writeFileSync(descriptor, pending);
    return result;
  } finally {
    closeSync(descriptor);
  }
}
