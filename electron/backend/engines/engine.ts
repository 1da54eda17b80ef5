import { connect, DISCONNECTED, type Remote } from "../../../shared/api/wire.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { unlessFault, type Conversion, type ConvertedSample } from "../samples/conversion.ts";
import type { Work } from "../work.ts";
import type { Confines, EngineApi, EngineEvents, Query, QueryFailure, QueryRows } from "./engine-api.ts";
import type { SpawnEngine } from "./engine-process.ts";

/** The code with which a request is refused when the engine dies under it twice. */
export const ENGINE_STOPPED = "engine-stopped";

/** How long an interrupted task may take to stop before its process is killed. */
const GRACE_MILLISECONDS = 1000;

/** An engine process that starts on demand, and again after it dies. */
export interface Engine {
  call<Result>(request: (remote: Remote<EngineApi>) => Promise<Result>): Promise<Result>;
  /** Rejects with the signal's reason as soon as it aborts. */
  query(confines: Confines, query: Query, signal: AbortSignal): Promise<QueryRows | QueryFailure>;
  /** Rejects as `query` does, or with what is wrong with the file. */
  convert(confines: Confines, conversion: Conversion, work: Work): Promise<ConvertedSample>;
  /** Ends the process. The next request starts another. */
  stop(): void;
  /** Ends the process, and refuses every request from now on. */
  close(): void;
}

interface Running {
  readonly remote: Remote<EngineApi>;
  kill(): void;
}

/** Starts nothing until the first request. */
export function superviseEngine(spawnEngine: SpawnEngine): Engine {
  let running: Running | null = null;
  let closed = false;
  let lastId = 0;
  const watchers = new Map<number, (fraction: number) => void>();
  const events: EngineEvents = { progressed: (id, fraction) => watchers.get(id)?.(fraction) };

  function start(): Running {
    if (closed) throw new Refusal(ENGINE_STOPPED, "The project was closed.");
    const child = spawnEngine();
    const forget = (): void => {
      if (running === started) running = null;
    };
    child.channel.onClose(forget);
    const started: Running = {
      remote: connect<EngineApi>(child.channel, events),
      kill() {
        forget();
        child.kill();
      },
    };
    return started;
  }

  /** Tries twice, as the engine may have been killed over another request, and no request has a lasting effect. */
  async function attempt<Result>(request: (engine: Running) => Promise<Result>): Promise<Result> {
    for (let tries = 0; tries < 2; tries++) {
      try {
        return await request((running ??= start()));
      } catch (error) {
        if (!(error instanceof Refusal && error.code === DISCONNECTED)) throw error;
      }
    }
    throw new Refusal(
      ENGINE_STOPPED,
      "The local engine stopped unexpectedly, perhaps for want of memory. It starts again with the next preview.",
    );
  }

  async function stoppable<Result>(
    signal: AbortSignal,
    request: (remote: Remote<EngineApi>, id: number) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    const run = (engine: Running): Promise<Result> => {
      signal.throwIfAborted();
      const id = ++lastId;
      const answer = request(engine.remote, id);
      const interrupt = (): void => {
        const deadline = setTimeout(() => engine.kill(), GRACE_MILLISECONDS).unref();
        void Promise.allSettled([answer, engine.remote.interrupt(id)]).then(() => clearTimeout(deadline));
      };
      signal.addEventListener("abort", interrupt);
      return answer.finally(() => signal.removeEventListener("abort", interrupt));
    };
    return unlessAborted(attempt(run), signal);
  }

  return {
    call: (request) => attempt(({ remote }) => request(remote)),
    query: (confines, query, signal) => stoppable(signal, (remote, id) => remote.query(id, confines, query)),
    convert: (confines, conversion, { signal, report }) =>
      stoppable(signal, async (remote, id) => {
        const label = `Reading ${conversion.label.split("/").at(-1)}`;
        watchers.set(id, (fraction) => report({ label, fraction }));
        return unlessFault(await remote.convertSample(id, confines, conversion).finally(() => watchers.delete(id)));
      }),
    stop: () => running?.kill(),
    close() {
      closed = true;
      running?.kill();
    },
  };
}

/** Stops waiting for work when the signal aborts, and rejects with its reason. The work itself goes on. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
