import stringWidth from "string-width";
import type { Progress } from "../../../shared/api/progress.ts";
import { printable, printableLines } from "./terminal-text.ts";

const ERASE_LINE = "\r\u001B[K";

/** What a progress line needs of a stream. */
export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** One line that each report rewrites, and that `close` erases. A pipe or a log gets only a program's output. */
export function createProgressLine(terminal: Terminal): { show: (progress: Progress) => void; close: () => void } {
  let isOpen = terminal.isTTY === true && process.env.TERM !== "dumb";
  let shown = "";

  function draw(text: string): void {
    if (isOpen && text !== shown) terminal.write(ERASE_LINE + text);
    shown = text;
  }

  return {
    show({ label, fraction, output }) {
      if (output) {
        draw("");
        terminal.write(`${printableLines(output.replace(/\r?\n$/, "")).join("\n")}\n`);
      }
      const end = fraction === null ? "…" : ` ${Math.floor(fraction * 100)}%`;
      // A line that wraps cannot be erased.
      const room = (terminal.columns || 80) - end.length - 1;
      let text = printable(label).slice(0, room);
      while (text !== "" && stringWidth(text) > room) text = text.slice(0, -1);
      draw(text + end);
    },
    close() {
      draw("");
      isOpen = false;
    },
  };
}
