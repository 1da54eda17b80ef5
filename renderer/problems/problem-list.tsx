import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../shared/project/model.ts";
import { openFile } from "../documents/file-actions.ts";
import { EmptyState } from "../ui/feedback.tsx";
import type { Pane } from "../ui/pane-tabs.tsx";
import { attempt } from "../ui/toasts.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";

/** The Problems pane of a file or a project. `scope` names which: "this file". */
export function problemsPane(problems: readonly Problem[], scope: string): Pane {
  const tone = problems.some(({ severity }) => severity === "error") ? "bad" : "caution";
  const content =
    problems.length === 0 ? (
      <EmptyState icon={CircleCheck} tone="good" title="No problems">
        Selvedge finds nothing in {scope} that Weaver would refuse.
      </EmptyState>
    ) : (
      <VirtualList label="Problems" entries={problems} rowHeight={54}>
        {(problem) => <ProblemRow problem={problem} />}
      </VirtualList>
    );
  return { id: "problems", label: "Problems", badge: { count: problems.length, tone }, content };
}

function ProblemRow({ problem }: { readonly problem: Problem }): ReactNode {
  const { severity, message, path, line, column, span, code } = problem;
  return (
    <button type="button" className="list-row" onClick={() => attempt(openFile(path, span))}>
      {severity === "error" ? (
        <CircleAlert className="toned" data-tone="bad" aria-label="Error" />
      ) : (
        <TriangleAlert className="toned" data-tone="caution" aria-label="Warning" />
      )}
      <span className="grow">
        <span className="list-row-text">{message}</span>
        <span className="list-row-note">{`${path}:${line}:${column}`}</span>
      </span>
      <span className="list-row-note">{code}</span>
    </button>
  );
}
