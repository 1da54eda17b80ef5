import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { app, BrowserWindow } from "electron";
import { findDataFolder } from "../backend/data-folder.ts";
import { installMenu } from "./menu.ts";
import { registerPageScheme, servePage } from "./page.ts";
import { startBackend, stopBackend } from "./processes.ts";
import { openWindow } from "./window.ts";

const PROJECT_SWITCH = "--project=";

interface Launch {
  readonly startRoot: string | null;
}

const named = process.argv.find((argument) => argument.startsWith(PROJECT_SWITCH));
const launch: Launch = { startRoot: named === undefined ? null : resolve(named.slice(PROJECT_SWITCH.length)) };

// The single-instance lock lives here, so each SELVEDGE_HOME has an instance of its own.
const profileFolder = join(findDataFolder(), "electron");
mkdirSync(profileFolder, { recursive: true });
app.setPath("userData", profileFolder);

if (app.requestSingleInstanceLock(launch)) {
  app.enableSandbox();
  registerPageScheme();
  // Not awaited: Electron is ready only once this module has finished.
  void app.whenReady().then(start);
} else {
  app.quit();
}

function start(): void {
  startBackend();
  servePage();
  installMenu();
  openWindow(launch.startRoot);

  app.on("second-instance", (_event, _arguments, _directory, data) => reveal(data as Launch));
  app.on("activate", (_event, hasVisibleWindows) => hasVisibleWindows || reveal({ startRoot: null }));
  app.on("window-all-closed", () => process.platform === "darwin" || app.quit());
  app.once("will-quit", (event) => {
    event.preventDefault();
    void stopBackend().finally(() => app.exit());
  });
}

/** A launch that names a project gets a window for it. Any other brings one forward. */
function reveal({ startRoot }: Launch): void {
  const [existing] = BrowserWindow.getAllWindows();
  if (startRoot !== null || !existing) return void openWindow(startRoot);
  if (existing.isMinimized()) existing.restore();
  existing.focus();
}
