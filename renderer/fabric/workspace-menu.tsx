import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown, Cloud, HardDrive, RefreshCw, Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import type { FabricWorkspace } from "../../shared/api/fabric.ts";
import { LOCAL_WORKSPACE } from "../../shared/workspace/model.ts";
import { backend } from "../backend/connection.ts";
import { ask } from "../backend/queries.ts";
import { showTab } from "../documents/documents-store.ts";
import { Button } from "../ui/button.tsx";
import { Menu, type MenuGroups } from "../ui/menu.tsx";
import { attempt } from "../ui/toasts.tsx";
import { isBuilding, useSteps } from "../workspace/build-store.ts";
import { chooseWorkspace } from "../workspace/choose-workspace.ts";
import { useWorkspace, workspaceChanged } from "../workspace/workspace-store.ts";

export function nameOf({ config, path }: FabricWorkspace): string {
  return config?.workspace ?? path;
}

export function showWorkspaces(): void {
  showTab({ kind: "page", key: "Workspaces" });
}

/** Chooses the workspace that Build aims at and whose statuses are shown. */
export function WorkspaceMenu(): ReactNode {
  const chosen = useWorkspace();
  const isRunning = useSteps(isBuilding);
  const remotes = useQuery(ask("listWorkspaces")).data ?? [];
  const remote = remotes.find(({ path }) => path === chosen);
  const isLocal = chosen === LOCAL_WORKSPACE;
  const refresh = (): void => attempt(backend().refreshWorkspace(chosen).then(workspaceChanged));
  const groups: MenuGroups = [
    [
      { label: "Local", icon: isLocal ? Check : HardDrive, run: () => chooseWorkspace(LOCAL_WORKSPACE) },
      ...remotes.map((workspace) => ({
        label: nameOf(workspace),
        icon: workspace === remote ? Check : Cloud,
        keys: workspace.isDev ? "dev" : "read only",
        run: () => chooseWorkspace(workspace.path),
      })),
    ],
    [
      ...(isLocal ? [] : [{ label: "Read its statuses again", icon: RefreshCw, run: refresh }]),
      { label: "Fabric workspaces…", icon: Settings2, run: showWorkspaces },
    ],
  ];
  const name = isLocal ? "Local" : remote ? nameOf(remote) : chosen;
  return (
    <Menu label="Workspaces" groups={groups}>
      <Button variant="quiet" icon={isLocal ? HardDrive : Cloud} isDisabled={isRunning}>
        <span className="visually-hidden">Workspace:</span> <span className="project-name truncate">{name}</span>
        {remote && !remote.isDev && <span className="tag">read only</span>}
        <ChevronDown />
      </Button>
    </Menu>
  );
}
