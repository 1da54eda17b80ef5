import type { ReactNode } from "react";
import type { Problem } from "../../shared/project/model.ts";
import { ResultPane } from "../preview/result-pane.tsx";
import type { Preview } from "../preview/use-preview.ts";
import { problemsPane } from "../problems/problem-list.tsx";
import { PaneTabs } from "../ui/pane-tabs.tsx";
import { attempt } from "../ui/toasts.tsx";
import { openFile } from "./file-actions.ts";

interface Props {
  readonly path: string;
  /** Null for a file that has no rows to show. */
  readonly preview: Preview | null;
  readonly isCheck: boolean;
  readonly problems: readonly Problem[];
}

/** What lies under the editor: the file's result, and its problems. */
export function LowerPane({ path, preview, isCheck, problems }: Props): ReactNode {
  const result = preview && {
    id: "result",
    label: isCheck ? "Result" : "Rows",
    content: <ResultPane preview={preview} isCheck={isCheck} onLocate={(span) => attempt(openFile(path, span))} />,
  };
  const list = problemsPane(problems, "this file");
  return <PaneTabs label="Result and problems" panes={result ? [result, list] : [list]} />;
}
