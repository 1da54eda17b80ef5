import type { Channel } from "../../../shared/api/wire.ts";

/** A process that runs `serveEngine`. Its channel closes when it ends, for whatever reason. */
export interface EngineProcess {
  readonly channel: Channel;
  kill(): void;
}

/** Supplied by the host, as only it knows how to start a process in a packaged app. */
export type SpawnEngine = () => EngineProcess;
