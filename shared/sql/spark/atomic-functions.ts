import type { FunctionTable } from "../dialect.ts";
import { aggregateFunctions } from "./functions/aggregate.ts";
import { conditionalFunctions } from "./functions/conditional.ts";
import { dateFunctions } from "./functions/date.ts";
import { numericFunctions } from "./functions/numeric.ts";
import { stringFunctions } from "./functions/string.ts";

/** Spark's functions of numbers, text and dates, as against those of arrays, maps and structs. */
export const atomicFunctions: FunctionTable[] = [
  aggregateFunctions,
  conditionalFunctions,
  dateFunctions,
  numericFunctions,
  stringFunctions,
];
