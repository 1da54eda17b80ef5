import { stripVTControlCharacters } from "node:util";
import type { TestRun } from "../../../shared/workspace/model.ts";
import { isJudged } from "../verdicts.ts";
import { countsOf, detailLines } from "./preview-lines.ts";
import { printable } from "./terminal-text.ts";

type Attributes = Readonly<Record<string, string | number>>;

/** What XML 1.0 cannot hold even as a reference, beyond the control characters. */
const NOT_IN_XML = /[\p{Cs}\uFFFE\uFFFF]/gu;
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** A JUnit report, with a suite for each item. A run that could not be judged is an error, and never skipped. */
export function junitLines(runs: readonly TestRun[], startedAt: Date): string[] {
  const byItem = new Map<string, TestRun[]>();
  for (const run of runs) {
    const { item } = partsOf(run);
    if (!byItem.has(item)) byItem.set(item, []);
    byItem.get(item)?.push(run);
  }
  // JUnit's schema takes neither a fraction of a second nor a zone.
  const timestamp = startedAt.toISOString().slice(0, 19);
  const suites = [...byItem].flatMap(([name, own]) =>
    element("testsuite", { name, ...totalsOf(own), skipped: 0, timestamp }, own.flatMap(testCase)),
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    ...element("testsuites", { name: "selvedge test", ...totalsOf(runs) }, suites),
  ];
}

function partsOf({ id }: TestRun): { item: string; name: string } {
  const parts = id.split("/");
  return { item: parts.slice(0, 2).join("/"), name: parts.slice(2).join("/") };
}

function totalsOf(runs: readonly TestRun[]): Attributes {
  return {
    tests: runs.length,
    failures: runs.filter(({ result }) => result.verdict === "failed").length,
    errors: runs.filter(({ result }) => !isJudged(result.verdict)).length,
    time: seconds(runs.reduce((sum, { result }) => sum + result.milliseconds, 0)),
  };
}

function testCase(run: TestRun): string[] {
  const { item, name } = partsOf(run);
  const attributes = { name, classname: item, file: run.path, time: seconds(run.result.milliseconds) };
  return element("testcase", attributes, findingsOf(run));
}

function findingsOf({ result, ...document }: TestRun): string[] {
  const { verdict } = result;
  // The only escape sequences in these lines are our own colours.
  const details = detailLines({ document, result, lacking: [] }).map((line) => escaped(stripVTControlCharacters(line)));
  const holding = (tag: string, attributes: Attributes) =>
    `<${opening(tag, attributes)}>${details.join("\n")}</${tag}>`;
  if (verdict === "passed") return details.length > 0 ? [holding("system-out", {})] : [];
  const message = result.message ?? verdict + countsOf(result);
  return [holding(isJudged(verdict) ? "failure" : "error", { type: verdict, message })];
}

function element(tag: string, attributes: Attributes, children: readonly string[]): string[] {
  if (children.length === 0) return [`<${opening(tag, attributes)}/>`];
  return [`<${opening(tag, attributes)}>`, ...children.map((child) => `  ${child}`), `</${tag}>`];
}

function opening(tag: string, attributes: Attributes): string {
  return [tag, ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(String(value))}"`)].join(" ");
}

function escaped(text: string): string {
  return printable(text)
    .replace(NOT_IN_XML, (character) => `\\u${character.charCodeAt(0).toString(16)}`)
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}
