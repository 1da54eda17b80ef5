import { useQuery } from "@tanstack/react-query";
import { Plus, Unlink } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { PreviewSubject } from "../../shared/preview/subject.ts";
import { ask } from "../backend/queries.ts";
import { useTablePanes } from "../data/use-table-panes.tsx";
import { usePreview } from "../preview/use-preview.ts";
import { useProject } from "../project/project-store.ts";
import { startAssumptionOn } from "../tree/member-actions.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { PaneTabs } from "../ui/pane-tabs.tsx";
import { attempt } from "../ui/toasts.tsx";
import { lastPart } from "../ui/words.ts";
import { openFile } from "./file-actions.ts";

/** A shortcut or an outside table, neither of which has a file of its own to edit. */
export function RelationView({ relationId }: { readonly relationId: string }): ReactNode {
  const shortcut = useProject((project) => project.shortcuts.find(({ id }) => id === relationId));
  const exists = shortcut !== undefined || relationId.startsWith("External/");
  const subject = useMemo((): PreviewSubject => ({ kind: "relation", relationId }), [relationId]);
  const panes = useTablePanes(exists ? relationId : null, usePreview(exists ? subject : null));
  const target = useQuery({ ...ask("describeData", relationId), enabled: exists }).data?.target;
  if (!exists) {
    return (
      <EmptyState icon={Unlink} title="This shortcut has gone">
        The project no longer declares {relationId}. You can close this tab.
      </EmptyState>
    );
  }
  const path = shortcut?.path;
  const facts = shortcut
    ? ["Shortcut", shortcut.itemId]
    : ["Outside table", "The project reads it and does not declare it"];
  if (target) facts.push(`Leads to ${target.name}`);
  return (
    <div className="pane grow">
      <header className="file-heading row">
        <div className="grow">
          <h1 className="truncate">{lastPart(relationId)}</h1>
          <p className="truncate muted">{facts.join("  ·  ")}</p>
        </div>
        {shortcut && (
          <Button variant="quiet" icon={Plus} onPress={() => startAssumptionOn(shortcut)}>
            Check this shortcut
          </Button>
        )}
        {path && <Button onPress={() => attempt(openFile(path))}>Open its declaration</Button>}
      </header>
      <PaneTabs label="Rows and columns" panes={panes} />
    </div>
  );
}
