import { didYouMean, foldCase } from "../document/spelling.ts";
import { ITEM_FOLDERS } from "../project/layout.ts";
import { CONDITION_WORDS, parseCondition } from "./condition.ts";

const LONGEST_NAME = 100;
const OWNED_FOLDERS = new Set([...ITEM_FOLDERS, "Report", "selvedge"].map(foldCase));
const UNPORTABLE = /[\p{Cc}<>:"/\\|?*]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;

/** What is wrong with a step's name. Here and below, null where nothing is. */
export function stepNameFault(name: string): string | null {
  if (name.trim() === "") return "Give the step a name.";
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(name)) return "A step's name must be one line, with no control characters.";
  return name.length > LONGEST_NAME ? `Shorten the step's name to ${LONGEST_NAME} characters.` : null;
}

/** What is wrong with a name for a new pipeline's file. */
export function pipelineNameFault(name: string): string | null {
  if (name.trim() === "") return "Give the pipeline a name.";
  if (name.length > LONGEST_NAME) return `Shorten the pipeline's name to ${LONGEST_NAME} characters.`;
  if (!UNPORTABLE.test(name) && !/^[.\s-]/.test(name)) return null;
  return `${JSON.stringify(name)} cannot name a file on every system. Start with a letter or a digit, and leave out < > : " / \\ | ? *.`;
}

/** What is wrong with an edge's `when`. */
export function conditionFault(when: string): string | null {
  if (parseCondition(when)) return null;
  const forms = "succeeded, failed, always, or rows with =, !=, <, <=, > or >= and a whole number, as in rows > 0";
  return `${JSON.stringify(when)} is not a condition. Use ${forms}.${didYouMean(when, CONDITION_WORDS)}`;
}

/** What is wrong with the path that an export writes. */
export function exportPathFault(path: string): string | null {
  const parts = path.split("/");
  const [top = ""] = parts;
  if (parts.some((part) => part === "" || UNPORTABLE.test(part) || foldCase(part) === ".git")) {
    return `${JSON.stringify(path)} is not a path inside the project that every system can write. Use one such as out/readings.csv.`;
  }
  if (OWNED_FOLDERS.has(foldCase(top))) {
    return `An export could replace the project's own files in ${top}/. Use another folder, such as out/.`;
  }
  return /[^/]\.(?:csv|parquet)$/.test(path) ? null : `End ${path} in .csv or .parquet, which sets its format.`;
}
