import { join } from "node:path";
import { BrowserWindow, dialog, type WebFrameMain } from "electron";
import { IPC } from "./messages.ts";
import { PAGE_URL } from "./page.ts";
import { connectToBackend } from "./processes.ts";

/** A sandboxed window that stays on Selvedge's page. */
export function openWindow(startRoot: string | null): BrowserWindow {
  const window = new BrowserWindow({
    title: "Selvedge",
    width: 1360,
    height: 860,
    minWidth: 860,
    minHeight: 540,
    show: false,
    webPreferences: {
      preload: join(import.meta.dirname, "../preload/index.cjs"),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const contents = window.webContents;

  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.on("will-navigate", (event) => {
    const isReload = event.url === contents.getURL();
    if (!isReload) event.preventDefault();
  });
  // Where a browser would ask, Electron would silently keep the window open.
  contents.on("will-prevent-unload", (event) => {
    const message = "Your latest edits have not been stored yet.";
    const choice = dialog.showMessageBoxSync(window, {
      type: "warning",
      message,
      buttons: ["Stay", "Leave"],
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });

  contents.ipc.on(IPC.requestPort, ({ senderFrame }) => {
    if (isOurPage(senderFrame)) senderFrame.postMessage(IPC.port, null, [connectToBackend(startRoot)]);
  });
  contents.ipc.handle(IPC.chooseFolder, async ({ senderFrame }) => {
    if (!isOurPage(senderFrame)) return null;
    const choice = await dialog.showOpenDialog(window, {
      title: "Open a Weaver project",
      properties: ["openDirectory"],
    });
    return choice.filePaths[0] ?? null;
  });

  window.once("ready-to-show", () => window.show());
  void window.loadURL(PAGE_URL);
  return window;
}

function isOurPage(frame: WebFrameMain | null): frame is WebFrameMain {
  return frame?.url.startsWith(PAGE_URL) ?? false;
}
