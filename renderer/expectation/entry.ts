import { assertNever } from "../../shared/assert-never.ts";
import { parseExpectation, type Expectation, type Operator } from "../../shared/expectation/expectation.ts";
import { operandOf } from "../../shared/expectation/v1/comparison.ts";
import type { Column } from "../../shared/preview/result.ts";
import { Refusal } from "../../shared/refusal.ts";

/** The picker's controls as they stand, half-typed or not. Those of the kinds not chosen keep what they held. */
export interface Entry {
  readonly kind: Expectation["kind"];
  readonly min: string;
  readonly max: string;
  readonly column: string;
  readonly operator: Operator;
  /** Null until typed in, since empty text is a value too. */
  readonly value: string | null;
}

const UNTOUCHED: Entry = { kind: "none", min: "1", max: "", column: "", operator: "eq", value: null };

/** The controls that show an expectation. */
export function entryOf(expectation: Expectation): Entry {
  if (expectation.kind !== "rows") return { ...UNTOUCHED, ...expectation };
  return { ...UNTOUCHED, kind: "rows", min: String(expectation.min ?? ""), max: String(expectation.max ?? "") };
}

/** What the controls say, or why they say nothing yet. */
export function readEntry(entry: Entry, columns: readonly Column[]): Expectation | Refusal {
  try {
    switch (entry.kind) {
      case "none":
      case "unset":
        return { kind: entry.kind };
      case "rows":
        return readBounds(entry);
      case "value":
        return readValue(entry, columns);
      default:
        return assertNever(entry.kind);
    }
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function readBounds({ min, max }: Entry): Expectation {
  const bounds = [min.trim(), max.trim()];
  if (bounds.every((bound) => bound === "")) throw incomplete("Fill in “At least”, “At most” or both.");
  if (!bounds.every((bound) => /^(?:\d*|\d{1,3}(?:,\d{3})+)$/.test(bound))) {
    throw incomplete("A count of rows is a whole number, such as 100.");
  }
  return parseExpectation(`rows:${bounds.join("..").replaceAll(",", "")}`);
}

function readValue({ column: name, operator, value }: Entry, columns: readonly Column[]): Expectation {
  const column = columns.find((each) => each.name === name);
  if (name === "") throw incomplete("Choose the column to compare.");
  if (value === null || (value === "" && column?.family !== "text")) throw incomplete("Enter a value to compare with.");
  operandOf(value, column);
  return { kind: "value", column: name, operator, value };
}

function incomplete(message: string): Refusal {
  return new Refusal("bad-expectation", message);
}
