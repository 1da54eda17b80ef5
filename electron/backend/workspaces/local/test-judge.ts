import { Halt, InputHalt, orHalt } from "../../../../shared/preview/halt.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { judgeByExpectation, PROBE_PAGE, type PlainJudge } from "../../preview/judge-expectation.ts";
import { haltedOutcome, type Outcome } from "../../preview/outcome.ts";
import { judgeOnDuckDb, NO_LOCAL_DAX, settled, withWarnings } from "../../preview/preview-subject.ts";
import { LimitHalt, type Run } from "../../preview/run.ts";
import { judgeOnSpark } from "../../preview/spark/judge.ts";
import { needOf } from "../../preview/spark/need.ts";
import { documentTask } from "../../preview/spark/task.ts";
import { createTables, fallingBack, type Tables } from "../../preview/tables.ts";
import { notInstalledWhole } from "./installed-run.ts";

/** Judges Assumptions and Tests, installed or not, on a run's tables. Only a cancel makes it throw. */
export interface Judge {
  /** May be called for several at once. Null for one that has to be judged alone. */
  readonly beside: (document: ProjectDocument) => Promise<Outcome | null>;
  readonly alone: (document: ProjectDocument) => Promise<Outcome>;
}

/** Works each table out once, however many read it. `limit` is the most rows to give of each result. */
export function createJudge(run: Run, limit: number): Judge {
  const tables = oneAtATime(createTables(run));
  const pageOf = (isProbe: boolean) => (isProbe ? PROBE_PAGE : { limit, sort: null });
  const { problems } = run.project;
  const onDuckDb = (document: ProjectDocument, isProbe: boolean) =>
    orHalt(judgeOnDuckDb(run, tables, document, isProbe ? [] : problems, pageOf(isProbe)));

  async function onSpark(document: ProjectDocument, isProbe: boolean, refusal: Halt | null): Promise<Outcome> {
    const printed: string[] = [];
    const judge = async () =>
      judgeOnSpark({ ...run, printed }, documentTask(document, isProbe ? [] : problems), pageOf(isProbe));
    const outcome = await settled(refusal ? fallingBack(refusal, judge()) : judge());
    const output = printed.join("");
    return { ...outcome, engine: "spark", ...(output !== "" && { output }) };
  }

  async function beside(document: ProjectDocument, isProbe: boolean): Promise<Outcome | null> {
    if (document.language === "dax") return haltedOutcome(new Halt("unsupported", NO_LOCAL_DAX));
    if (document.language === "python") return null;
    const outcome = await onDuckDb(document, isProbe);
    if (!(outcome instanceof Halt)) return outcome;
    // The limits are meant for one query, and this one shared the time and the memory.
    return outcome instanceof LimitHalt || isForSpark(document, outcome) ? null : haltedOutcome(outcome);
  }

  async function alone(document: ProjectDocument, isProbe: boolean): Promise<Outcome> {
    if (document.language === "dax") return haltedOutcome(new Halt("unsupported", NO_LOCAL_DAX));
    if (document.language === "python") return onSpark(document, isProbe, null);
    const outcome = await onDuckDb(document, isProbe);
    if (!(outcome instanceof Halt)) return outcome;
    return isForSpark(document, outcome) ? onSpark(document, isProbe, outcome) : haltedOutcome(outcome);
  }

  function finished<Judged extends Outcome | null>(document: ProjectDocument, outcome: Judged): Judged | Outcome {
    const partial = outcome?.verdict === "error" && notInstalledWhole(run, document.path);
    return partial ? haltedOutcome(new Halt("blocked", partial)) : outcome && withWarnings(outcome, []);
  }

  /** The engine, the disk or the want of Spark says nothing against the check, which was just not run. */
  function notRun(error: unknown): Outcome {
    run.signal.throwIfAborted();
    if (!(error instanceof Refusal)) throw error;
    const needs = needOf(error);
    return { ...haltedOutcome(new Halt("unsupported", error.message)), ...(needs && { needs }) };
  }

  function byExpectation<Deferred extends null>(judge: PlainJudge<Deferred>) {
    return (document: ProjectDocument): Promise<Outcome | Deferred> =>
      judgeByExpectation(document, { isDraft: false }, judge).then((outcome) => finished(document, outcome), notRun);
  }

  return { beside: byExpectation<null>(beside), alone: byExpectation<never>(alone) };
}

function isForSpark({ language }: ProjectDocument, halt: Halt): boolean {
  const isOwn = !(halt instanceof InputHalt || halt instanceof LimitHalt);
  return language === "spark" && halt.verdict === "unsupported" && isOwn;
}

/** Bodies take turns to find their tables and compile, while the queries of earlier ones run. */
function oneAtATime(tables: Tables): Pick<Tables, "prepare"> {
  let last: Promise<unknown> = Promise.resolve();
  return {
    prepare(body) {
      const prepared = last.then(() => tables.prepare(body));
      last = prepared.catch(() => {});
      return prepared;
    },
  };
}
