import { EditorState, type ChangeSpec } from "@codemirror/state";
import { expect, test } from "vitest";
import { EXPECTATION_LINE } from "../../../renderer/editor/expectation-line.ts";

const HEADER = "/*\nAssumption ID: A.B\n*/\n";
const LINE = "-- selvedge:passes-when rows:1..\n";
const TEXT = `${HEADER}\n${LINE}select 1;`;
const START = HEADER.length + 1;
const END = START + LINE.length;

test.each<[string, ChangeSpec, string]>([
  ["Backspace at the query's start", { from: END - 1, to: END }, TEXT],
  ["typing at the label's end", { from: END - 1, insert: "x" }, TEXT],
  ["typing at the query's start", { from: END, insert: "x" }, `${HEADER}\n${LINE}xselect 1;`],
  ["typing at the label's start", { from: START, insert: "x" }, `${HEADER}\n${LINE}x\nselect 1;`],
  ["typing above it", { from: START - 1, insert: "x" }, `${HEADER}${LINE}x\nselect 1;`],
  ["deleting the body", { from: START - 1, to: TEXT.length }, HEADER + LINE],
  ["replacing the body", { from: START, to: TEXT.length, insert: "select 2;" }, `${HEADER}\n${LINE}select 2;`],
  ["replacing from the label's end", { from: END - 1, to: TEXT.length, insert: "x" }, `${HEADER}\n${LINE}x`],
  ["typing in the header", { from: 3, insert: "x" }, TEXT.replace("Ass", "xAss")],
  ["replacing everything", { from: 0, to: TEXT.length, insert: "select 2;" }, "select 2;"],
])("%s", (_, changes, expected) => {
  const state = EditorState.create({ doc: TEXT, extensions: EXPECTATION_LINE });
  expect(state.update({ changes }).newDoc.toString()).toBe(expected);
});
