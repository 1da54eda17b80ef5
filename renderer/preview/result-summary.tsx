import { Copy, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import type { DataSource, PreviewResult } from "../../shared/preview/result.ts";
import { copyRows } from "../grid/clipboard.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Spinner } from "../ui/feedback.tsx";
import { attempt, showToast } from "../ui/toasts.tsx";
import { counted, figure } from "../ui/words.ts";
import { VERDICT_LOOKS, verdictText } from "./verdict.tsx";

const ORIGINS: Readonly<Record<DataSource["origin"], string>> = {
  sample: "sample",
  derived: "derived from samples",
  python: "from a local run",
  shortcut: "through a shortcut",
};

interface Props {
  readonly result: PreviewResult;
  readonly isCheck: boolean;
  /** Given while a newer result is on its way. */
  readonly onCancel: (() => void) | null;
}

function headline(result: PreviewResult, isCheck: boolean): string {
  const { rowCount, comparison } = result;
  if (rowCount === null) return verdictText(result);
  if (comparison) return rowCount === 0 ? "No differences" : counted(rowCount, "difference");
  return isCheck ? verdictText(result) : counted(rowCount, "row");
}

/** One line: the verdict, what it was judged on, and how much of it is shown. */
export function ResultSummary({ result, isCheck, onCancel }: Props): ReactNode {
  const { verdict, rowCount, rows, columns, sources, asOf, milliseconds } = result;
  const isPlainRows = !isCheck && rowCount !== null;
  const { icon: Icon, tone } = isPlainRows ? { icon: Table2, tone: "neutral" } : VERDICT_LOOKS[verdict];
  const facts = [
    !result.comparison &&
      rowCount !== null &&
      rows.length < rowCount &&
      `showing ${figure(rows.length)} of ${figure(rowCount)}`,
    ...sources.map(({ name, rowCount: size, origin }) => `${name}: ${counted(size, "row")}, ${ORIGINS[origin]}`),
    asOf !== null && `as of ${asOf}`,
    rowCount !== null && `${figure(Math.round(milliseconds))} ms`,
  ].filter((fact) => fact !== false);
  const files = new Set(sources.flatMap((source) => source.files));

  const copy = async (): Promise<void> => {
    await copyRows([columns.map(({ name }) => name), ...rows], columns);
    showToast({ tone: "good", message: `Copied ${counted(rows.length, "row")}, with the column names.` });
  };

  return (
    <div className="result-summary row">
      <output className="result-verdict row" data-tone={tone}>
        <Icon className="toned" />
        {headline(result, isCheck)}
      </output>
      <span className="grow truncate muted" title={[...facts, ...files].join("\n")}>
        {facts.join(" · ")}
      </span>
      {onCancel && (
        <Spinner>
          <RunningNote onCancel={onCancel} />
        </Spinner>
      )}
      {rows.length > 0 && <IconButton icon={Copy} label="Copy the rows shown" onPress={() => attempt(copy())} />}
    </div>
  );
}

export function RunningNote({ onCancel }: { readonly onCancel: () => void }): ReactNode {
  return (
    <>
      Running…
      <Button variant="quiet" onPress={onCancel}>
        Stop
      </Button>
    </>
  );
}
