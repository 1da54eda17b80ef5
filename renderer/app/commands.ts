import type { MenuCommand } from "../../shared/api/shell.ts";
import { shell } from "../backend/channels.ts";
import { useDocuments } from "../documents/documents-store.ts";
import { closeTab, saveFile } from "../documents/file-actions.ts";
import { closeProject, openProject } from "../project/project-actions.ts";
import { useIsSwitching, useOpenProject } from "../project/project-store.ts";
import { hasModifier } from "../ui/keys.ts";
import { attempt } from "../ui/toasts.tsx";
import { runUsualSteps } from "../workspace/build-store.ts";
import { showDialog, useDialog, useOverlay } from "./dialog-store.ts";

async function chooseProject(): Promise<void> {
  if (!shell) return showDialog({ kind: "folder" });
  const root = await shell.chooseFolder();
  if (root !== null) await openProject(root);
}

const COMMANDS: Readonly<Record<MenuCommand, (activeTab: string | null) => void>> = {
  "open-project": () => attempt(chooseProject()),
  "close-project": () => attempt(closeProject()),
  "new-assumption": () => showDialog({ kind: "wizard" }),
  search: () => showDialog({ kind: "search" }),
  build: () => attempt(runUsualSteps()),
  save: (activeTab) => activeTab !== null && attempt(saveFile(activeTab)),
  "close-tab": (activeTab) => activeTab !== null && closeTab(activeTab),
};

/** Runs a command from the keyboard, the native menu or a button. A dialog or a change of project holds them all back. */
export function runCommand(command: MenuCommand): void {
  const isAvailable = command === "open-project" || useOpenProject.getState() !== null;
  const isHeldBack = useDialog.getState() !== null || useOverlay.getState() !== null || useIsSwitching.getState();
  if (isAvailable && !isHeldBack) COMMANDS[command](useDocuments.getState().active);
}

const KEYS: ReadonlyMap<string, MenuCommand> = new Map([
  ["o", "open-project"],
  ["k", "search"],
  ["s", "save"],
  ["b", "build"],
]);

export function listenForCommands(): void {
  shell?.onMenuCommand(runCommand);
  window.addEventListener(
    "keydown",
    (event) => {
      const command = hasModifier(event) && !event.shiftKey ? KEYS.get(event.key.toLowerCase()) : undefined;
      if (!command) return;
      event.preventDefault();
      runCommand(command);
    },
    { capture: true },
  );
}
