import type { Rule } from "../bind/rule.ts";
import { words, type Grammar } from "../syntax/grammar.ts";

/** The syntax of Spark SQL, and its rules for names and query shapes. */
export const grammar: Grammar & { rules: ReadonlySet<Rule> } = {
  name: "spark",
  features: new Set([
    "booleans",
    "collections",
    "flatCommaJoins",
    "groupByAll",
    "lateralViews",
    "limit",
    "nullsOrder",
    "patternOperators",
    "queryShorthands",
    "recursiveCtes",
    "richPivots",
    "semiJoins",
    "setOperatorAll",
    "sqlFunctionSyntax",
    "tempViews",
    "typedLiterals",
    "usingJoins",
  ]),
  rules: new Set(["aliasesInClauses", "commutedKeys", "singleCorrelation"]),
  reserved: words("select from where and or not as on when then else case null union having join distinct"),
  clauseWords:
    words(`anti cluster cross distribute except fetch full group inner intersect lateral left limit minus natural
    offset order outer pivot qualify right semi sort tablesample unpivot using window with`),
  bareFunctions: words("current_date current_timestamp current_time current_user session_user user"),
  operators: [["|"], ["^"], ["&"], ["+", "-", "||"], ["*", "/", "%", "div"]],
  foldName: (name) => name.toLowerCase(),
};
