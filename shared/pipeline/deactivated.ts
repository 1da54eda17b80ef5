import { isAlias, isScalar, isSeq } from "yaml";
import { Refusal } from "../refusal.ts";
import { SETTINGS_PATH } from "../project/own-files.ts";
import { isBlank } from "./fields.ts";
import { append, nodeAt, pairAt, removeFrom, requireSyntax } from "./yaml-splicing.ts";

const KEY = "deactivated";

/** The ids that the settings file's text lists as deactivated. Refuses where it cannot tell. */
export function readDeactivated(text: string): string[] {
  return explaining(() => {
    const { root, resolve } = requireSyntax(text);
    const list = resolve(nodeAt(root, [KEY]));
    if (isBlank(list)) return [];
    const entries = isSeq(list) ? list.items.map(resolve) : [null];
    if (entries.every((entry) => isScalar(entry))) return [...new Set(entries.map(({ value }) => String(value)))];
    throw new Refusal("invalid-settings", `${KEY} must be a list of Assumptions' ids. Start each with a dash.`);
  });
}

/** The settings file's text with an Assumption active or not. All else in it stays as it is. */
export function withActive(text: string, id: string, isActive: boolean): string {
  if (readDeactivated(text).includes(id) !== isActive) return text;
  return explaining(() => {
    if (!isActive) return append(text, [KEY], [id]);
    const { root, resolve } = requireSyntax(text);
    const pair = pairAt(root, KEY);
    if (isAlias(pair?.value)) throw new Refusal("invalid-settings", `${KEY} is an alias. Edit the list by hand.`);
    const named = isSeq(pair?.value) ? pair.value.items.map((entry) => String(resolve(entry)) === id) : [];
    return removeFrom(text, [KEY], (_, index) => named[index] === true);
  });
}

function explaining<Result>(task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal("invalid-settings", `${SETTINGS_PATH}: ${error.message}`) : error;
  }
}
