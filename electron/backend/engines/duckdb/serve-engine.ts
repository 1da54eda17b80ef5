import { connect, type Channel } from "../../../../shared/api/wire.ts";

/** Answers the backend's requests. Runs inside the engine's own process. */
export function serveEngine(channel: Channel): void {
  connect(channel, {});
}
