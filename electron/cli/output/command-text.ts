import { printable } from "./terminal-text.ts";

const PLAIN = /^[\w./:=-]+$/;

/** A `selvedge` command to paste into a POSIX shell, or on Windows into PowerShell. No word of it is obeyed. */
export function commandText(words: readonly string[], platform = process.platform): string {
  // PowerShell also ends a string at a curly quote.
  const escaped = (word: string): string =>
    platform === "win32" ? word.replace(/['\u2018-\u201B]/g, "$&$&") : word.replaceAll("'", "'\\''");
  return printable(["selvedge", ...words.map((word) => (PLAIN.test(word) ? word : `'${escaped(word)}'`))].join(" "));
}
