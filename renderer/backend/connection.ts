import { create } from "zustand";
import type { Backend, WindowEvents } from "../../shared/api/backend.ts";
import { connect, DISCONNECTED, type Remote } from "../../shared/api/wire.ts";
import { Refusal } from "../../shared/refusal.ts";
import { openChannel } from "./channels.ts";

const RETRY_MILLISECONDS = 1000;

/** `unreachable`: it has never answered. `lost`: it did, and has stopped. */
export const useConnection = create<"connecting" | "open" | "unreachable" | "lost">(() => "connecting");

let remote: Remote<Backend> | null = null;

export function backend(): Remote<Backend> {
  if (!remote) throw new Refusal(DISCONNECTED, "Selvedge's backend is not answering. Try again once it reconnects.");
  return remote;
}

/** Stays connected for the life of the window. `prepare` runs on each new connection before it counts as open. */
export async function stayConnected(events: WindowEvents, prepare: () => Promise<void>): Promise<never> {
  for (;;) {
    const channel = await openChannel();
    if (channel) {
      const closed = new Promise<void>((resolve) => channel.onClose(resolve));
      remote = connect<Backend>(channel, events);
      await prepare();
      useConnection.setState("open", true);
      await closed;
      remote = null;
    }
    useConnection.setState((status) => (status === "open" || status === "lost" ? "lost" : "unreachable"), true);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
