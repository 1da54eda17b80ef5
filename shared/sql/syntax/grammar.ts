import type { DialectName } from "../types.ts";
import type { Operator } from "./tree.ts";

/** Syntax that only some dialects have. */
export type Feature =
  | "aliasEquals"
  | "apply"
  | "booleans"
  | "bracketNames"
  | "collections"
  | "convert"
  | "emptyGroupBy"
  | "extendedWindows"
  | "flatCommaJoins"
  | "groupByAll"
  | "hints"
  | "lateralViews"
  | "limit"
  | "looseSigns"
  | "nullsOrder"
  | "optionalSemicolons"
  | "patternOperators"
  | "qualify"
  | "quantifiedComparisons"
  | "queryShorthands"
  | "recursiveCtes"
  | "richPivots"
  | "semiJoins"
  | "setOperatorAll"
  | "sqlFunctionSyntax"
  | "tempTables"
  | "tempViews"
  | "top"
  | "typedLiterals"
  | "usingJoins"
  | "variables";

/** What the lexer and the parser need to know of a dialect. */
export type Grammar = {
  name: DialectName;
  features: ReadonlySet<Feature>;
  /** Words that are never read as an unquoted name. */
  reserved: ReadonlySet<string>;
  /** Words that may name a column, but end a clause where an alias without AS could stand. */
  clauseWords: ReadonlySet<string>;
  /** Functions written without parentheses. */
  bareFunctions: ReadonlySet<string>;
  /** Binary operators, the loosest first. */
  operators: Operator[][];
  /** The form in which two names are compared. */
  foldName: (name: string) => string;
};

/** A set of words, from a list separated by spaces. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
