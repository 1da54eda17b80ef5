import { applyEdits, type TextEdit } from "../../text.ts";
import { linesOf, type Fix } from "../fix.ts";
import type { Language } from "../kinds.ts";
import { readHeader, type ReadFailure } from "./read.ts";

const QUOTABLE = new Set(["yaml-syntax", "yaml-alias", "yaml-tag", "yaml-value"]);
const UNQUOTED_VALUE = /^( *(?:- +)?\w[^:]*: +| *- +)([^\s"'|>](?:.*\S)?)/;

/** Fixes for a header whose YAML cannot be read. One is offered only if the header reads once it is applied. */
export function repairsOf(text: string, language: Language, failure: ReadFailure): Fix[] {
  const [title, edits] =
    failure.code === "yaml-tab"
      ? ["Replace the header's tabs with spaces", untab(text, failure)]
      : ["Put the value in quotes", quote(text, failure)];
  return edits.length > 0 && readHeader(applyEdits(text, edits), language).ok ? [{ title, kind: "edit", edits }] : [];
}

function untab(text: string, { span, bodyOffset }: ReadFailure): TextEdit[] {
  const to = text.lastIndexOf("*/", (bodyOffset ?? 0) - 2);
  return to < span.from ? [] : [{ from: span.from, to, insert: text.slice(span.from, to).replaceAll("\t", "  ") }];
}

function quote(text: string, { code, span }: ReadFailure): TextEdit[] {
  const line = linesOf(text, { from: span.from, to: span.from });
  const [, lead, value] = UNQUOTED_VALUE.exec(text.slice(line.from, line.to)) ?? [];
  if (!QUOTABLE.has(code) || lead === undefined || value === undefined) return [];
  const from = line.from + lead.length;
  const insert = /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;
  return span.from < from ? [] : [{ from, to: from + value.length, insert }];
}
