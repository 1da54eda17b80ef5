import { Halt } from "../../../../shared/preview/halt.ts";
import { resultColumn } from "../../../../shared/preview/result-column.ts";
import type { Column, Warning } from "../../../../shared/preview/result.ts";
import { writtenSpan } from "../../../../shared/preview/spark-sql.ts";
import { parseTypeName } from "../../../../shared/sql/types.ts";
import { lineSpan, type Span } from "../../../../shared/text.ts";
import { haltedOutcome, RAN, type Outcome } from "../../preview/outcome.ts";
import type { CheckJob } from "./check.ts";
import type { Answer } from "./protocol.ts";

type Failure = Extract<Answer, { kind: "failure" }>;

const ANSI_IS_ON: Warning = {
  code: "ansi-mode",
  message:
    "This Spark session has ANSI mode on, so a bad cast or a division by zero is an error. The offline preview gives NULL.",
  span: null,
};

const UNDEPLOYED = /^ModuleNotFoundError: No module named '(?:_weaver_runtime\.\w+\.|(?=(?:Tables|Files|shortcuts)\b))/;

/** What a check's answer comes to. `text` is the check's whole file. */
export function outcomeOf(answer: Answer, job: CheckJob, text: string, environment: string | null): Outcome {
  const output = answer.output + (answer.kind === "failure" ? answer.traceback : "");
  const outcome = verdictOf(answer, job, text, environment);
  return { ...outcome, warnings: answer.isAnsi ? [ANSI_IS_ON] : [], ...(output !== "" && { output }) };
}

/** A column by Spark's name for its type. */
export function columnOf({ name, type }: Pick<Column, "name" | "type">): Column {
  const known = parseTypeName(type, "spark");
  return known ? resultColumn({ name, type: known }, "spark") : { name, type, family: "other" };
}

function verdictOf(answer: Answer, job: CheckJob, text: string, environment: string | null): Outcome {
  switch (answer.kind) {
    case "rows":
      return judged(answer.rowCount, answer.columns.map(columnOf), answer.rows);
    case "differences": {
      const { missing, unexpected } = answer;
      const columns = answer.columns.map(columnOf);
      const rows = [
        ...missing.rows.map((row) => ["missing", ...row]),
        ...unexpected.rows.map((row) => ["unexpected", ...row]),
      ];
      const all = [columnOf({ name: "Side", type: "string" }), ...columns];
      return {
        ...judged(missing.rowCount + unexpected.rowCount, all, rows),
        comparison: { columns, missing, unexpected },
      };
    }
    case "no-weaver": {
      const advice = "Add weaverstack 0.10 or later to its libraries, and publish it.";
      const message = `The Environment ${environment} has no Weaver that can run Python (${answer.message}). ${advice}`;
      return haltedOutcome(new Halt("blocked", message));
    }
    case "failure":
      return haltedOutcome(new Halt("error", explained(answer.message), spanOf(answer, job, text)));
  }
}

function judged(rowCount: number, columns: Outcome["columns"], rows: Outcome["rows"]): Outcome {
  const verdict = rowCount === 0 ? "passed" : "failed";
  return { ...RAN, verdict, rowCount, columns, rows, warnings: [], sources: [], asOf: null };
}

function explained(message: string): string {
  if (!UNDEPLOYED.test(message)) return message;
  const plain = message.replace(UNDEPLOYED, "ModuleNotFoundError: No module named '");
  return `${plain}. A preview imports what the last Build deployed, so check the name, or build the item first.`;
}

function spanOf({ line, statement, place }: Failure, { statements }: CheckJob, text: string): Span | null {
  if (line) return lineSpan(text, line);
  const failed = statement === undefined ? statements.findLast(({ isResult }) => isResult) : statements[statement];
  return failed && place ? writtenSpan(failed, place) : (failed?.span ?? null);
}
