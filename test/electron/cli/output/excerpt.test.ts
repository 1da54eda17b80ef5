import stringWidth from "string-width";
import { expect, test } from "vitest";
import { excerpt } from "../../../../electron/cli/output/excerpt.ts";

/** The span is what stands between « and ». */
function excerptOf(marked: string): string[] {
  const span = { from: marked.indexOf("«"), to: marked.indexOf("»") - 1 };
  return excerpt(marked.replace(/[«»]/g, ""), span, 7, "red");
}

test.each([
  ["a plain line", "one\nfrom «A.B» x\ntwo", "from A.B x", "     ^^^"],
  ["tabs", "\tfrom\t«A»", "    from    A", "            ^"],
  ["wide characters", "荷物 «配達»", "荷物 配達", "     ^^^^"],
  ["an emoji and a combining accent", "👩‍🔬e\u0301 «x»", "👩‍🔬e\u0301 x", "    ^"],
  ["CRLF", "one\r\nfrom «A»\r\ntwo", "from A", "     ^"],
  ["a byte order mark", "\uFEFFa «b»", "a b", "  ^"],
  ["control characters", "\u001B[2J «x»\u202E", "\\u001b[2J x\\u202e", "          ^"],
  ["a span of several lines", "a «bc\r\nde»", "a bc", "  ^^"],
  ["an empty span at the end", "abc«»", "abc", "   ^"],
])("the carets line up under %s", (_, marked, source, carets) => {
  expect(excerptOf(marked)).toEqual([`   7 | ${source}`, `     | ${carets}`]);
});

test.each(["x", "荷", "😀"])("a very long line of %s is cut around the span", (filler) => {
  const [source = "", carets = ""] = excerptOf(`${filler.repeat(100_000)} «HERE» ${filler.repeat(100_000)}`);
  expect(source).toMatch(/^ {3}7 \| ….* HERE .*…$/);
  expect(stringWidth(source)).toBeLessThan(130);
  expect(carets.slice(stringWidth(source.slice(0, source.indexOf("HERE"))))).toBe("^^^^");
});
