import { closeSync, openSync, writeFileSync } from "node:fs";

const FLUSH_LENGTH = 1 << 18;

/** A text file that is written from many small pieces. It blocks, so it is for the engine's process. */
export function openBufferedFile(file: string): { write: (text: string) => void; close: () => void } {
  const descriptor = openSync(file, "w");
  let pending = "";
  function flush(): void {
    const text = pending;
    pending = "";
    writeFileSync(descriptor, text);
  }
  return {
    write(text) {
      pending += text;
      if (pending.length >= FLUSH_LENGTH) flush();
    },
    close() {
      try {
        flush();
      } finally {
        closeSync(descriptor);
      }
    },
  };
}
