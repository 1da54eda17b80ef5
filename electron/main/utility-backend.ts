// The entry of the backend's utility process.
import type { MessagePortMain } from "electron";
import { findDataFolder } from "../backend/data-folder.ts";
import type { EngineProcess } from "../backend/engines/engine-process.ts";
import { allTurnsTaken } from "../backend/in-turn.ts";
import { serveBackend } from "../backend/serve-backend.ts";
import type { FromBackend, ToBackend } from "./messages.ts";
import { portChannel } from "./port-channel.ts";

const awaitedEngines = new Map<number, (port: MessagePortMain) => void>();
const windowsClosed: Promise<void>[] = [];
let lastEngineId = 0;

function spawnEngine(): EngineProcess {
  const id = ++lastEngineId;
  const ask = (kind: FromBackend["kind"]): void => process.parentPort.postMessage({ kind, id } satisfies FromBackend);
  const channel = portChannel(new Promise((resolve) => awaitedEngines.set(id, resolve)));
  ask("spawn-engine");
  return { channel, kill: () => ask("kill-engine") };
}

function serveWindow(port: MessagePortMain, startRoot: string | null): void {
  const channel = portChannel(Promise.resolve(port));
  serveBackend(channel, { dataFolder: findDataFolder(), startRoot, spawnEngine });
  windowsClosed.push(new Promise((resolve) => channel.onClose(resolve)));
}

/** A window's last drafts travel on its own port, and may arrive after the order to stop. */
async function stop(): Promise<void> {
  await Promise.all(windowsClosed);
  await allTurnsTaken();
  process.exit();
}

// A terminal's Ctrl+C reaches this process too, which has to outlive the windows.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void stop());

process.parentPort.on("message", ({ data, ports: [port] }) => {
  const message = data as ToBackend;
  if (message.kind === "stop") void stop();
  if (message.kind === "window" && port) serveWindow(port, message.startRoot);
  if (message.kind === "engine" && port) {
    awaitedEngines.get(message.id)?.(port);
    awaitedEngines.delete(message.id);
  }
});
