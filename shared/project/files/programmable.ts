import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { foldCase } from "../../document/spelling.ts";

const NAME = String.raw`(?:\[((?:\]\]|[^\]])+)\]|([\p{L}\p{N}_@#$]+))`;
const DEFINITION = new RegExp(String.raw`create\s+or\s+alter\s+procedure\s+${NAME}\s*\.\s*${NAME}`, "giu");

/** Checks that a file defines the one procedure that its name promises. Weaver counts those in comments too. */
export function checkProgrammable(text: string, name: string): Finding[] {
  const [first, second] = text.matchAll(DEFINITION);
  if (!first) {
    return [error("invalid-programmable", FILE_START, `Define the procedure with CREATE OR ALTER PROCEDURE ${name}.`)];
  }
  const { index, 0: written } = second ?? first;
  const span = { from: index, to: index + written.length };
  if (second) {
    return [
      error("invalid-programmable", span, "A file defines one procedure, and Weaver counts comments. Move this out."),
    ];
  }
  const created = `${first[1] ?? first[2]}.${first[3] ?? first[4]}`.replaceAll("]]", "]");
  if (foldCase(created) === foldCase(name)) return [];
  return [error("id-mismatch", span, `${created} does not match the file's name. Write ${name}, or rename the file.`)];
}
