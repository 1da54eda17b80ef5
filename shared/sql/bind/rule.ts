/** Rules of name resolution and query shape that only some dialects have. */
export type Rule =
  /** A condition is not a value, nor a bit a condition. */
  | "conditionsAreNotValues"
  /** A derived table needs an alias and distinct column names, and ORDER BY needs TOP. */
  | "strictDerivedTables"
  /** GROUP BY, HAVING, ORDER BY expressions and later select items see the select list's aliases. */
  | "aliasesInClauses"
  /** GROUP BY a + b also groups by b + a. */
  | "commutedKeys"
  /** A subquery sees only the query directly around it, and not from every clause. */
  | "singleCorrelation"
  /** A CTE that names itself is recursive. */
  | "implicitRecursion"
  /** No subquery in an aggregate; no constant in ORDER BY or GROUP BY; frames need ORDER BY; a CASE needs a type. */
  | "strictClauses"
  /** Weaver runs the result through SELECT INTO, and a column without an alias has no name. */
  | "resultsNeedNames";
