import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { assertNever } from "../../shared/assert-never.ts";
import { shell } from "../backend/channels.ts";
import { useConnection } from "../backend/connection.ts";
import { ConflictDialog } from "../documents/conflict.tsx";
import { RenameDialog } from "../documents/rename-dialog.tsx";
import { UnsavedDialog } from "../documents/unsaved-dialog.tsx";
import { useOpenProject } from "../project/project-store.ts";
import { ProjectWindow } from "../project/project-window.tsx";
import { SearchDialog } from "../search/search-dialog.tsx";
import { EmptyState, Loading, Notice } from "../ui/feedback.tsx";
import { Toasts } from "../ui/toasts.tsx";
import { FolderDialog } from "../welcome/folder-dialog.tsx";
import { NoProjectDialog } from "../welcome/no-project-dialog.tsx";
import { Welcome } from "../welcome/welcome.tsx";
import { Wizard } from "../wizard/wizard.tsx";
import { useDialog } from "./dialog-store.ts";

export function App(): ReactNode {
  const connection = useConnection();
  const root = useOpenProject((project) => project?.root);
  return (
    <div className="pane">
      <title>{useOpenProject((project) => (project ? `${project.name} · Selvedge` : "Selvedge"))}</title>
      {connection === "connecting" && <Loading>Starting…</Loading>}
      {connection === "unreachable" && (
        <EmptyState icon={Unplug} tone="caution" title="This page cannot reach Selvedge">
          Run <code>selvedge serve</code> and open the whole address that it prints. The address changes each time.
        </EmptyState>
      )}
      {connection === "lost" && (
        <Notice tone="bad" banner>
          {shell
            ? "Selvedge's backend stopped. Reconnecting; your edits are still here."
            : "The connection to Selvedge was lost; trying again. If you stopped it, start it and open its new address: edits made before this message will be there."}
        </Notice>
      )}
      {(connection === "open" || connection === "lost") && (root ? <ProjectWindow key={root} /> : <Welcome />)}
      <Dialogs />
      <Toasts />
    </div>
  );
}

function Dialogs(): ReactNode {
  const dialog = useDialog();
  if (!dialog) return null;
  switch (dialog.kind) {
    case "folder":
      return <FolderDialog />;
    case "no-project":
      return <NoProjectDialog folder={dialog.folder} />;
    case "search":
      return <SearchDialog />;
    case "wizard":
      return <Wizard itemId={dialog.itemId} table={dialog.table} />;
    case "rename":
      return <RenameDialog path={dialog.path} />;
    case "conflict":
      return <ConflictDialog path={dialog.path} />;
    case "unsaved":
      return <UnsavedDialog path={dialog.path} />;
    default:
      return assertNever(dialog);
  }
}
