import { ANSWER_RULES, answerRuleOf, type SampleAnswer } from "../../shared/preview/question.ts";
import { Refusal } from "../../shared/refusal.ts";

const KEYS = Object.keys(ANSWER_RULES);

/** A column's name and a value may both hold `:` and `=`, so it is the key that splits them. */
const ANSWER = new RegExp(`^(?:(.+?):)??(${KEYS.join("|")})=(.*)$`, "s");

/** Reads `[COLUMN:]KEY=VALUE`. */
export function parseAnswer(text: string): SampleAnswer {
  const [, column = null, key = "", value = ""] = ANSWER.exec(text) ?? [];
  const rule = answerRuleOf(key);
  if (!rule) throw invalid(`"${text}" is not KEY=VALUE or COLUMN:KEY=VALUE. The keys are ${KEYS.join(", ")}`);
  if (!rule.pattern.test(value)) throw invalid(`${key} must be ${rule.form}, and not "${value}"`);
  if (column !== null && !rule.perColumn) throw invalid(`${key} holds for a whole file. Leave out "${column}:"`);
  return { key, column, value };
}

/** As `parseAnswer` reads it. */
export function answerText({ key, column, value }: SampleAnswer): string {
  return `${column === null ? "" : `${column}:`}${key}=${value}`;
}

function invalid(message: string): Refusal {
  return new Refusal("invalid-answer", `${message}.`);
}
