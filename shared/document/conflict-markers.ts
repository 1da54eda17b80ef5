import { error, warning, type Finding } from "./finding.ts";
import type { Fix } from "./fix.ts";

/** The line of a marker that git writes, and where it is. */
interface Marker {
  readonly sign: string;
  readonly from: number;
  readonly to: number;
}

const MARKER_LINE = /(?<=^\uFEFF?)(?:([<|>])\1{6}(?: .*)?|={7})(?:\r?\n|$)/gm;
const WELL_FORMED = /^(?:<\|?=>)+$/;

/**
 * The one problem that stands for all of a file's findings while it holds an unresolved merge, or null where it
 * holds none. It is an error only if one of them is: Weaver passes markers in most places in SQL.
 */
export function foldIntoConflict(text: string, findings: readonly Finding[]): Finding | null {
  if (!text.includes("<<<<<<<")) return null;
  const markers = Array.from(text.matchAll(MARKER_LINE), ({ 0: line, index }) => ({
    sign: line.charAt(0),
    from: index,
    to: index + line.length,
  }));
  const signs = markers.map(({ sign }) => sign).join("");
  const first = markers[signs.indexOf("<")];
  if (!first || !signs.includes(">")) return null;
  const fixes = WELL_FORMED.test(signs)
    ? [keeping("Keep the upper side", markers, "<"), keeping("Keep the lower side", markers, "=")]
    : [];
  const span = { from: first.from, to: first.from + text.slice(first.from, first.to).trimEnd().length };
  const message = "This file has an unresolved merge conflict. Keep the right lines, and remove the markers.";
  return findings.some(({ severity }) => severity === "error")
    ? error("merge-conflict", span, message, ...fixes)
    : warning("merge-conflict", span, `${message} Weaver's check lets them through.`, ...fixes);
}

/** Removes every marker, and the lines below each but those that open the side to keep or close a conflict. */
function keeping(title: string, markers: readonly Marker[], opener: string): Fix {
  const edits = markers.map(({ sign, from, to }, index) => {
    const keepsLines = sign === opener || sign === ">";
    return { from, to: keepsLines ? to : (markers[index + 1]?.from ?? to), insert: "" };
  });
  return { title, kind: "edit", edits };
}
