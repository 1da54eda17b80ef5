import { assertNever } from "../assert-never.ts";
import { quoteName, stringLiteral } from "../sql/quote.ts";
import type { Literal } from "./literal.ts";
import type { TableInfo } from "./template.ts";

export type SqlLanguage = "tsql" | "spark";

/** Words that Spark, or Weaver's scan, may read as something other than a name. */
const SPARK_KEYWORDS = new Set(
  `all alter and anti any apply array as authorization between both by call case cast check cluster collate collation
  column constraint create cross cube current_catalog current_database current_date current_schema current_time
  current_timestamp current_user date default delete distinct distribute div drop else end escape except execute exists
  false fetch filter for foreign from full go grant group grouping having identifier ilike in inner insert intersect
  interval into is join lateral leading left like limit merge minus natural not null offset on only option or order
  outer over overlaps pivot primary qualify recursive references regexp right rlike rollup select semi session_user set
  some sort sql stream table tablesample then time timestamp to trailing true truncate union unique unknown unpivot
  update use user using values when where window with within`.split(/\s+/),
);

/** T-SQL names are always bracketed, since Weaver ends a query at a bare `Print` or `Go`. Spark's only where needed. */
export function sqlName(name: string, language: SqlLanguage): string {
  const bare = language === "spark" && /^[a-z_]\w*$/i.test(name) && !SPARK_KEYWORDS.has(name.toLowerCase());
  return bare ? name : quoteName(name, language);
}

/** `Schema.Object`, each part quoted as it needs. */
export function sqlTableName(table: TableInfo, language: SqlLanguage): string {
  return table.name
    .split(".")
    .map((part) => sqlName(part, language))
    .join(".");
}

/** An expression that compares exactly with a column of the literal's type. */
export function sqlLiteral({ type, text }: Literal, language: SqlLanguage): string {
  const spark = language === "spark";
  switch (type) {
    case "text":
      return spark ? stringLiteral(text, language) : tsqlText(text);
    case "number":
      return text;
    case "float":
      return spark ? `cast(${text} as float)` : text;
    case "boolean":
      return spark ? text : String(Number(text === "true"));
    case "date":
    case "time":
    case "timestamp":
    case "timestamp_ntz":
      return spark ? `${type} '${text}'` : `'${text}'`;
    default:
      return assertNever(type);
  }
}

/** Weaver's scan takes a backslash before a quote for an escape, so such a backslash is spelled by its code. */
function tsqlText(text: string): string {
  const pieces = text.split(/(\\+)(?=['\0\r\n]|$)/);
  if (pieces.length === 1) return stringLiteral(text, "tsql");
  return pieces
    .flatMap((piece, index) => (index % 2 ? Array.from(piece, () => "char(92)") : [stringLiteral(piece, "tsql")]))
    .filter((piece) => piece !== "''")
    .join(" + ");
}
