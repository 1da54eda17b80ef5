import type { Rule } from "../bind/rule.ts";
import { words, type Grammar } from "../syntax/grammar.ts";

/** The syntax of T-SQL, and its rules for names and query shapes. */
export const grammar: Grammar & { rules: ReadonlySet<Rule> } = {
  name: "tsql",
  features: new Set([
    "aliasEquals",
    "apply",
    "bracketNames",
    "convert",
    "emptyGroupBy",
    "extendedWindows",
    "hints",
    "looseSigns",
    "optionalSemicolons",
    "qualify",
    "quantifiedComparisons",
    "tempTables",
    "top",
    "variables",
  ]),
  rules: new Set([
    "conditionsAreNotValues",
    "implicitRecursion",
    "resultsNeedNames",
    "strictClauses",
    "strictDerivedTables",
  ]),
  reserved:
    words(`add all alter and any as asc authorization backup begin between break browse bulk by cascade case check
    checkpoint close clustered coalesce collate column commit compute constraint contains containstable continue convert
    create cross current current_date current_time current_timestamp current_user cursor database dbcc deallocate declare
    default delete deny desc distinct distributed double drop else end errlvl escape except exec execute exists exit
    external fetch file fillfactor for foreign freetext freetexttable from full function goto grant group having holdlock
    identity identity_insert identitycol if in index inner insert intersect into is join key kill left like lineno merge
    national nocheck nonclustered not null nullif of off offsets on open opendatasource openquery openrowset openxml
    option or order outer over percent pivot plan primary print proc procedure public raiserror read readtext reconfigure
    references replication restore restrict return revert revoke right rollback rowcount rowguidcol rule save schema
    select session_user set setuser shutdown some statistics system_user table tablesample textsize then to top tran
    transaction trigger truncate try_convert tsequal union unique unpivot update updatetext use user values varying view
    waitfor when where while with writetext`),
  clauseWords: words("go limit natural qualify using window"),
  bareFunctions: words("current_timestamp current_date current_user session_user system_user user"),
  operators: [
    ["+", "-", "&", "|", "^", "||"],
    ["*", "/", "%"],
  ],
  foldName: (name) => name,
};
