import { printableLines, styled } from "./terminal-text.ts";

/** What a project's Python printed, and any traceback, set off so that it cannot pass for Selvedge's own words. */
export function printedLines(output: string): string[] {
  if (output.trim() === "") return [];
  return printableLines(output.trimEnd().replaceAll("\t", "    ")).map((line) => `${styled("dim", "│")} ${line}`);
}
