import { contextBridge, ipcRenderer } from "electron";
import { PORT_MESSAGE, type MenuCommand, type Shell } from "../../shared/api/shell.ts";
import { IPC } from "../main/messages.ts";

/** All of the DOM that this script uses. The rest of electron/ is compiled without it. */
declare const window: { postMessage(message: string, targetOrigin: string, transfer: readonly unknown[]): void };

// A port cannot cross the context bridge, but it can be posted to the page. "/" means the page's own origin.
ipcRenderer.on(IPC.port, ({ ports }) => window.postMessage(PORT_MESSAGE, "/", ports));

contextBridge.exposeInMainWorld("selvedgeShell", {
  requestPort: () => ipcRenderer.send(IPC.requestPort),
  chooseFolder: () => ipcRenderer.invoke(IPC.chooseFolder) as Promise<string | null>,
  onMenuCommand: (listener) =>
    void ipcRenderer.on(IPC.menuCommand, (_event, command: MenuCommand) => listener(command)),
} satisfies Shell);
