import type { SqlLanguage } from "../../../shared/document/scan/statements.ts";
import { compileEditorText } from "../../../shared/expectation/compile.ts";
import {
  canNeverFail,
  formatExpectation,
  parseExpectation,
  passesByCount,
  type Compilable,
} from "../../../shared/expectation/expectation.ts";
import { blanked } from "../../../shared/expectation/insertions.ts";
import { isOrdered, probeText } from "../../../shared/expectation/probe.ts";
import { readEditorLine, readExpectation, takesExpectations } from "../../../shared/expectation/read.ts";
import { HAND_EDITED, summarise } from "../../../shared/expectation/words.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import type { Cell, Warning } from "../../../shared/preview/result.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Span } from "../../../shared/text.ts";
import { haltedOutcome, type Outcome } from "./outcome.ts";

/**
 * Runs a text as a plain Assumption, on any engine. A probe is a second text, of which only the one row is wanted:
 * it is not to be sorted or exported. Null where the engine puts the work off.
 */
export type PlainJudge<Deferred extends null = never> = (
  document: ProjectDocument,
  isProbe: boolean,
) => Promise<Outcome | Deferred>;

/** A probe's page. */
export const PROBE_PAGE = { limit: 1, sort: null } as const;

const NEVER_FAILS = "This can never fail, whatever it returns. Choose when it passes.";
const UNORDERED =
  "The value is taken from the first of several rows, and with no ORDER BY any row may be first. Add one, or return one row.";
const WRITES_TWICE =
  "Comparing its value would run its writing statements a second time, so it was not judged. Take them out, or run a Test.";

interface Subject {
  readonly document: ProjectDocument;
  readonly language: SqlLanguage;
  readonly expected: Compilable;
  /** The line that spells it. */
  readonly span: Span;
}

/**
 * Gives the author's rows, with the verdict by the document's expectation. Only a draft can be in the editor form:
 * in a file that line is a comment to Weaver, and so to us.
 */
export async function judgeByExpectation<Deferred extends null = never>(
  document: ProjectDocument,
  { isDraft }: { readonly isDraft: boolean },
  judge: PlainJudge<Deferred>,
): Promise<Outcome | Deferred> {
  const { kind, language, text, bodyFault } = document;
  if (kind !== "Assumption" || !takesExpectations(language)) return judge(document, false);
  const reading = readExpectation(text, language);
  if (reading.kind === "compiled") {
    const subject = { document, language, expected: reading.expectation, span: reading.marker };
    const shown = await judge({ ...document, text: blanked(reading.authored, reading.insertions) }, false);
    return hasRun(shown) ? conclude(subject, shown, text, judge) : shown;
  }
  if (reading.kind === "hand-edited") {
    const outcome = await judge(document, false);
    const warning = { code: "expectation-edited", message: HAND_EDITED, span: reading.marker };
    return outcome === null ? outcome : warned(outcome, [warning]);
  }
  const line = isDraft ? readEditorLine(text, language) : null;
  if (!line) return judge(document, false);
  const span = { from: line.from, to: line.to - line.lineEnd.length };
  const expected = orRefusal(() => parseExpectation(line.rest));
  if (expected instanceof Refusal) return haltedOutcome(new Halt("error", expected.message, span));
  if (expected.kind === "none") return judge(document, false);
  // Saving supplies the last semicolon.
  const shown = await judge(
    bodyFault?.code === "missing-semicolon" ? { ...document, bodyFault: null } : document,
    false,
  );
  if (!hasRun(shown)) return shown;
  const saved = orRefusal(() => compileEditorText(text, language, shown.columns.length > 0 ? shown.columns : null));
  if (saved instanceof Refusal) return { ...shown, verdict: "error", message: saved.message, span };
  return conclude({ document, language, expected, span }, shown, saved, judge);
}

type Ran = Outcome & { readonly rowCount: number };

function hasRun(outcome: Outcome | null): outcome is Ran {
  return outcome !== null && outcome.rowCount !== null;
}

/** A value is compared by the engine, with the very literal that `saved` holds. */
async function conclude<Deferred extends null>(
  subject: Subject,
  shown: Ran,
  saved: string,
  judge: PlainJudge<Deferred>,
): Promise<Outcome | Deferred> {
  const { document, language, expected, span } = subject;
  if (expected.kind !== "value") {
    const warnings = canNeverFail(expected) ? [{ code: "can-never-fail", message: NEVER_FAILS, span }] : [];
    return warned(judged(shown, expected, passesByCount(expected, shown.rowCount), String(shown.rowCount)), warnings);
  }
  const reading = readExpectation(saved, language);
  if (reading.kind !== "compiled" || reading.bound.kind !== "value") throw new Error("A value was not compiled.");
  const text = probeText(reading.authored, reading.bound, language);
  const probed = await orHalt(judge({ ...document, text, bodyFault: null }, true));
  if (probed === null) return probed;
  const probe: Outcome = probed instanceof Halt ? haltedOutcome(probed) : probed;
  const [passed, actual = null] = probe.rows[0] ?? [];
  if (passed === undefined) return { ...shown, ...unjudged(probe), span };
  const isArbitrary = shown.rowCount > 1 && !isOrdered(reading.authored, language);
  const warnings = isArbitrary ? [{ code: "value-unordered", message: UNORDERED, span }] : [];
  return warned(judged(shown, expected, passed === "1", actual), warnings);
}

function unjudged({ verdict, message, writes }: Outcome): Pick<Outcome, "verdict" | "message"> {
  if (writes) return { verdict: "unsupported", message: WRITES_TWICE };
  if (message === null) return { verdict: "error", message: "The engine gave no value to compare. Run it again." };
  return { verdict, message: `The expectation's value could not be compared. ${message}` };
}

function judged(shown: Ran, expected: Compilable, passes: boolean, actual: Cell): Outcome {
  const summary = summarise(expected, shown.rowCount, actual);
  const expectation = { expected, spelling: formatExpectation(expected), actual, summary };
  return { ...shown, verdict: passes ? "passed" : "failed", expectation };
}

function warned(outcome: Outcome, more: readonly Warning[]): Outcome {
  return { ...outcome, warnings: [...outcome.warnings, ...more] };
}

function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
