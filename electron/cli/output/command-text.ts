import { printable } from "./terminal-text.ts";

const PLAIN = /^[\w./:=-]+$/;

/** A `selvedge` command to paste into a POSIX shell, or on Windows into PowerShell. No word of it is obeyed. */
export function commandText(words: readonly string[], platform = process.platform): string {
  return printable(["selvedge", ...words.map((word) => shellWord(word, platform))].join(" "));
}

/** One word of such a command. */
export function shellWord(word: string, platform = process.platform): string {
  if (PLAIN.test(word)) return word;
  // PowerShell also ends a string at a curly quote.
  return `'${platform === "win32" ? word.replace(/['\u2018-\u201B]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}
