import { useMemo, useState, type ReactNode } from "react";
import type { TestRun } from "../../shared/workspace/model.ts";
import { goToFile } from "../documents/file-actions.ts";
import { Grid } from "../grid/grid.tsx";
import { VERDICT_LOOKS, verdictText } from "../preview/verdict.tsx";
import { SparkGate } from "../spark/spark-gate.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, Notice } from "../ui/feedback.tsx";
import { Mark, State, type Look } from "../ui/mark.tsx";
import { attempt } from "../ui/toasts.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { figure, lastPart } from "../ui/words.ts";
import { NOT_RUN_HERE } from "./status.tsx";
import { worstFirst } from "./step-summary.ts";

function lookOf({ result }: TestRun): Look {
  return result.verdict === "unsupported"
    ? NOT_RUN_HERE
    : { ...VERDICT_LOOKS[result.verdict], text: verdictText(result) };
}

/** Each check that a Test ran, beside the rows that the chosen one found. */
export function TestRuns({ runs }: { readonly runs: readonly TestRun[] }): ReactNode {
  const sorted = useMemo(() => worstFirst(runs), [runs]);
  const [chosenId, setChosenId] = useState<string | null>(null);
  const chosen = sorted.find(({ id }) => id === chosenId) ?? sorted[0];
  return (
    <div className="master-detail grow">
      <div className="pane">
        <VirtualList label="Results" entries={sorted} rowHeight={50}>
          {(run) => (
            <button
              type="button"
              className="list-row"
              aria-current={run === chosen}
              onClick={() => setChosenId(run.id)}
            >
              <Mark look={lookOf(run)} />
              <span className="grow">
                <span className="list-row-text truncate">{lastPart(run.id)}</span>
                <span className="list-row-note truncate">{lookOf(run).text}</span>
              </span>
            </button>
          )}
        </VirtualList>
      </div>
      {chosen && <Findings key={chosen.id} run={chosen} />}
    </div>
  );
}

function Findings({ run }: { readonly run: TestRun }): ReactNode {
  const { rows, rowCount, columns, message, warnings, needs, sources } = run.result;
  const look = lookOf(run);
  const facts = [
    run.id,
    rowCount !== null && rows.length < rowCount && `showing ${figure(rows.length)} of ${figure(rowCount)}`,
  ];
  return (
    <section className="pane" aria-label="Findings">
      <div className="result-summary row">
        <strong>
          <State look={look} />
        </strong>
        {sources.some(({ generated }) => generated) && (
          <span className="tag" data-tone="caution">
            Generated data
          </span>
        )}
        <span className="grow truncate muted">{facts.filter(Boolean).join(" · ")}</span>
        <Button variant="quiet" onPress={() => attempt(goToFile(run.path))}>
          Open the check
        </Button>
      </div>
      {warnings.map((warning) => (
        <Notice key={warning.message} tone="caution" banner>
          {warning.message}
        </Notice>
      ))}
      {needs ? (
        <SparkGate>
          <EmptyState icon={look.icon} title="Ready to run">
            Press Build again to run it.
          </EmptyState>
        </SparkGate>
      ) : rows.length > 0 ? (
        <Grid columns={columns} rows={rows} />
      ) : (
        <EmptyState icon={look.icon} tone={look.tone} title={look.text}>
          {message}
        </EmptyState>
      )}
    </section>
  );
}
