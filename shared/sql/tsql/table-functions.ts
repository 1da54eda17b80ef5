import type { Generated, TableCall, TableFunctions } from "../bind/table-function.ts";
import { choose, integerOf, once, raise, raiseUnsupported, stored } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { BIGINT, typeName, type SqlType } from "../types.ts";
import { openJson } from "./open-json.ts";

/** NULL gives no rows, and empty text one empty row. */
function stringSplit({ args: [input, separator = input, ordinal], span, dialect }: TableCall): Generated {
  const wrong = [input, separator].find(({ type }) => type.kind !== "text" && type.kind !== "null");
  if (wrong) fail(`STRING_SPLIT needs text, and this is ${typeName(wrong.type, "tsql")}.`, wrong.span);
  const numbered = ordinal ? integerOf(ordinal, "The third argument of STRING_SPLIT") : 0;
  if (numbered !== 0 && numbered !== 1) fail("The third argument of STRING_SPLIT must be 0 or 1.", span);
  const national = [input, separator].some(({ type }) => type.kind === "text" && type.national);
  const length = input.type.kind === "text" ? input.type.length : 1;
  const type: SqlType = { kind: "text", length, ...(national && { national }) };
  const [whole, mark] = [input, separator].map((value) => dialect.cast(value, { kind: "text", length: null }).sql);
  const parts = once([whole ?? "", mark ?? ""], (text, by) =>
    choose(
      [
        [
          `length(${by}) IS DISTINCT FROM 1`,
          raise("The separator of STRING_SPLIT must be one character.", separator.span),
        ],
        // A letter may match its other case, by the collation.
        [
          `strlen(${by}) > 1 OR lower(${by}) <> upper(${by})`,
          raiseUnsupported("Splitting at this character", span, by),
        ],
      ],
      `string_split(${text}, ${by})`,
    ),
  );
  if (!numbered) return { list: parts, columns: [{ name: "value", type, read: (part) => part }] };
  return {
    list: `list_transform(${parts}, lambda part, place: struct_pack(part := part, place := place))`,
    columns: [
      { name: "value", type, read: (row) => `${row}.part` },
      { name: "ordinal", type: BIGINT, read: (row) => `${row}.place` },
    ],
  };
}

/** Both ends are included. With no step it counts up or down, whichever reaches the end. */
function generateSeries({ args, span }: TableCall): Generated {
  const [{ type }] = args;
  if (args.some((arg) => arg.type.kind !== "integer"))
    unsupported("GENERATE_SERIES of anything but whole numbers", span);
  if (new Set(args.map((arg) => typeName(arg.type, "tsql"))).size > 1)
    fail("The arguments of GENERATE_SERIES must have one type. CAST them to it.", span);
  const list = once(
    args.map(({ sql }) => stored(sql, BIGINT)),
    (start, stop, step = choose([[`${start} <= ${stop}`, "1"]], "-1")) =>
      choose(
        [[`${step} = 0`, raise("The step of GENERATE_SERIES cannot be 0.", span)]],
        `generate_series(${start}, ${stop}, ${step})`,
      ),
  );
  return { list, columns: [{ name: "value", type, read: (number) => stored(number, type) }] };
}

/** T-SQL's functions that give rows. */
export const tsqlTableFunctions: TableFunctions = new Map([
  ["string_split", { arity: [2, 3], bind: stringSplit }],
  ["generate_series", { arity: [2, 3], bind: generateSeries }],
  ["openjson", { arity: [1, 2], bind: openJson }],
]);
