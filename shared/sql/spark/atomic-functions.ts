import type { FunctionTable } from "../dialect.ts";
import { aggregateFunctions } from "./functions/aggregate.ts";
import { conditionalFunctions } from "./functions/conditional.ts";
import { dateConversionFunctions } from "./functions/date-conversion.ts";
import { dateFunctions } from "./functions/date.ts";
import { encodingFunctions } from "./functions/encoding.ts";
import { formattingFunctions } from "./functions/formatting.ts";
import { identifierFunctions } from "./functions/identifiers.ts";
import { numericFunctions } from "./functions/numeric.ts";
import { pickingFunctions } from "./functions/picking.ts";
import { regexFunctions } from "./functions/regex.ts";
import { similarityFunctions } from "./functions/similarity.ts";
import { statisticalFunctions } from "./functions/statistics.ts";
import { stringFunctions } from "./functions/string.ts";

/** Spark's functions of numbers, text and dates, as against those of arrays, maps and structs. */
export const atomicFunctions: FunctionTable[] = [
  aggregateFunctions,
  conditionalFunctions,
  dateConversionFunctions,
  dateFunctions,
  encodingFunctions,
  formattingFunctions,
  identifierFunctions,
  numericFunctions,
  pickingFunctions,
  regexFunctions,
  similarityFunctions,
  statisticalFunctions,
  stringFunctions,
];
