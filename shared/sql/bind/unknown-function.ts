import type { Dialect } from "../dialect.ts";
import { fail, refuse, unsupportedMessage, type Span } from "../failure.ts";
import { BUILT_IN_NAMES } from "../spark/built-in-names.ts";
import type { DialectName } from "../types.ts";
import { didYouMean } from "./suggest.ts";

/** Functions of other engines that a dialect lacks, and what it has in their place. */
const REPLACEMENTS: Record<DialectName, [names: string, instead: string][]> = {
  spark: [
    ["charindex strpos", "instr or locate"],
    ["getdate getutcdate sysdatetime sysutcdatetime", "current_timestamp"],
    ["iif iff", "if"],
    ["datalength", "octet_length"],
    ["eomonth", "last_day"],
    ["datefromparts", "make_date"],
    ["datename strftime", "date_format"],
    ["datetrunc", "date_trunc"],
    ["group_concat", "listagg"],
    ["string_split", "split"],
    ["replicate", "repeat"],
    ["stuff", "overlay"],
    ["newid", "uuid"],
    ["count_big", "count"],
    ["stdev", "stddev"],
    ["isnumeric isdate convert try_convert", "try_cast"],
    ["json_value json_extract", "get_json_object"],
    ["array_length", "size"],
    ["regexp_matches regexp_contains", "rlike"],
  ],
  tsql: [
    ["length char_length character_length", "LEN"],
    ["instr locate strpos position", "CHARINDEX"],
    ["nvl ifnull", "COALESCE or ISNULL"],
    ["substr", "SUBSTRING"],
    ["now", "SYSDATETIME"],
    ["ceil", "CEILING"],
    ["pow", "POWER"],
    ["ln", "LOG"],
    ["mod", "the % operator"],
    ["iff", "IIF"],
    ["date_add date_sub add_months", "DATEADD"],
    ["date_diff timestampdiff months_between", "DATEDIFF"],
    ["date_trunc", "DATETRUNC"],
    ["date_part dayofweek hour minute second", "DATEPART"],
    ["date_format to_char", "FORMAT or CONVERT"],
    ["to_date to_timestamp", "CAST or CONVERT"],
    ["last_day", "EOMONTH"],
    ["listagg group_concat collect_list", "STRING_AGG"],
    ["lpad rpad repeat", "REPLICATE"],
    ["stddev", "STDEV"],
    ["count_if countif", "COUNT of a CASE"],
    ["split split_part", "STRING_SPLIT"],
    ["get_json_object", "JSON_VALUE"],
  ],
};

/** Stops at a function that is not in the dialect's tables: an error if the real engine lacks it too. */
export function unknownFunction(name: string, span: Span, dialect: Dialect): never {
  const isSpark = dialect.name === "spark";
  const lacks = `${isSpark ? "Spark SQL" : "T-SQL"} has no function named ${name}.`;
  if (isSpark && BUILT_IN_NAMES.has(name)) refuse(unsupportedMessage(`The function ${name}`), span);
  const [, instead] = REPLACEMENTS[dialect.name].find(([names]) => names.split(" ").includes(name)) ?? [];
  if (instead) fail(`${lacks} Use ${instead}.`, span);
  if (isSpark) fail(lacks + didYouMean(name, [...BUILT_IN_NAMES]), span);
  // No list of a Warehouse's functions is known to be whole.
  return refuse(unsupportedMessage(`The function ${name}`) + didYouMean(name, [...dialect.functions.keys()]), span);
}
