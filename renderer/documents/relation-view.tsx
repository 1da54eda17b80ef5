import { Plus, Unlink } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { PreviewSubject } from "../../shared/preview/subject.ts";
import { ResultPane } from "../preview/result-pane.tsx";
import { usePreview } from "../preview/use-preview.ts";
import { useProject } from "../project/project-store.ts";
import { startAssumptionOn } from "../tree/member-actions.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { attempt } from "../ui/toasts.tsx";
import { openFile } from "./file-actions.ts";

/** The rows of a shortcut, which has no file of its own to edit. */
export function RelationView({ relationId }: { readonly relationId: string }): ReactNode {
  const shortcut = useProject((project) => project.shortcuts.find(({ id }) => id === relationId));
  const subject = useMemo((): PreviewSubject => ({ kind: "relation", relationId }), [relationId]);
  const preview = usePreview(shortcut ? subject : null);
  if (!shortcut) {
    return (
      <EmptyState icon={Unlink} title="This shortcut has gone">
        The project no longer declares {relationId}. You can close this tab.
      </EmptyState>
    );
  }
  const { name, itemId, path } = shortcut;
  return (
    <div className="pane grow">
      <header className="file-heading row">
        <div className="grow">
          <h1 className="truncate">{name}</h1>
          <p className="truncate muted">{`Shortcut  ·  ${itemId}`}</p>
        </div>
        <Button variant="quiet" icon={Plus} onPress={() => startAssumptionOn(shortcut)}>
          Check this shortcut
        </Button>
        {path !== null && <Button onPress={() => attempt(openFile(path))}>Open its declaration</Button>}
      </header>
      <ResultPane preview={preview} isCheck={false} />
    </div>
  );
}
