import { NO_SPARK } from "../../../../shared/api/python.ts";
import { Halt, USE_FABRIC } from "../../../../shared/preview/halt.ts";
import { SETTINGS_PATH } from "../../../../shared/preview/settings.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { SparkAccess, SparkLaunch } from "../../python/spark-access.ts";
import type { Work } from "../../work.ts";
import { unlessAborted } from "../engine.ts";
import type { Answer, Job } from "./protocol.ts";
import { startRunner, type RunnerProcess } from "./runner-process.ts";

/** How long a cancelled job has to stop before its process is killed, which costs the next job a start. */
const GRACE_MILLISECONDS = 5000;

const START_LIMIT_MILLISECONDS = 180_000;

export interface JobOptions extends Work {
  readonly timeLimitSeconds: number;
}

/** One project's local Spark. It starts with the first job, and stays warm. */
export interface Spark {
  /** Jobs take turns, and one that is aborted while it waits never starts. Refuses as `SparkAccess` does. */
  run(job: Job, options: JobOptions): Promise<Answer>;
  close(): void;
}

interface Session {
  readonly runner: RunnerProcess;
  readonly ready: Promise<void>;
  isReady: boolean;
  listener: { print(text: string): void; answer(answer: Answer): void } | null;
}

/** Without `access`, every job is refused. */
export function superviseSpark(access: SparkAccess = noAccess): Spark {
  let session: Session | null = null;
  let lastTurn: Promise<unknown> = Promise.resolve();
  let jobCount = 0;
  let closed = false;

  function currentSession(launch: SparkLaunch): Session {
    if (closed) throw new Refusal("closed", "The project has been closed.");
    if (session) return session;
    const started = startSession(launch);
    void started.runner.ended.then(() => (session = null));
    return (session = started);
  }

  /** Lasts until the runner is free again, which can be after `stop` has let the caller go. */
  async function takeTurn(job: Job, options: JobOptions, stop: AbortController): Promise<Answer> {
    const { signal, report, timeLimitSeconds } = options;
    signal.throwIfAborted();
    const current = currentSession(await access());
    if (!current.isReady) report({ label: "Starting Spark", fraction: null });
    await unlessAborted(current.ready, signal);

    const label = `Running ${job.contract.name} on Spark`;
    report({ label, fraction: null });
    const slow = `It ran past the time limit of ${timeLimitSeconds} s. Raise time_limit_seconds in ${SETTINGS_PATH}. ${USE_FABRIC}`;
    const deadline = setTimeout(() => stop.abort(new Halt("unsupported", slow)), timeLimitSeconds * 1000);
    const print = (output: string): void => {
      if (!signal.aborted) report({ label, fraction: null, output });
    };
    return exchange(current, ++jobCount, job, signal, print).finally(() => clearTimeout(deadline));
  }

  return {
    run(job, options) {
      const stop = new AbortController();
      const signal = AbortSignal.any([options.signal, stop.signal]);
      const turn = lastTurn.then(() => takeTurn(job, { ...options, signal }, stop));
      lastTurn = turn.catch(() => {});
      return unlessAborted(turn, signal);
    },

    close() {
      closed = true;
      session?.runner.kill();
    },
  };
}

function deferred<Value>() {
  let settle!: { resolve: (value: Value) => void; reject: (reason: Error) => void };
  const promise = new Promise<Value>((resolve, reject) => (settle = { resolve, reject }));
  return { promise, ...settle };
}

function noAccess(): Promise<never> {
  return Promise.reject(new Refusal(NO_SPARK, `This needs the local Spark, which is not offered here. ${USE_FABRIC}`));
}

function startSession(launch: SparkLaunch): Session {
  const { promise: ready, resolve, reject } = deferred<void>();
  const runner = startRunner(launch, (message) => {
    if (message.kind === "output") session.listener?.print(message.text);
    else if (message.kind === "answer") session.listener?.answer(message.answer);
    else {
      session.isReady = true;
      resolve();
    }
  });
  const session: Session = { runner, ready, isReady: false, listener: null };
  const deadline = setTimeout(() => runner.kill(), START_LIMIT_MILLISECONDS);
  void runner.ended.then((reason) => {
    reject(new Refusal(NO_SPARK, `The local Spark did not start (${reason}).`));
    const message = `Python ended before it gave a result (${reason}). Look for a call such as os._exit().`;
    session.listener?.answer({ kind: "failure", verdict: "error", message, traceback: "" });
  });
  void ready.catch(() => {}).finally(() => clearTimeout(deadline));
  return session;
}

async function exchange(
  session: Session,
  number: number,
  job: Job,
  signal: AbortSignal,
  print: (text: string) => void,
): Promise<Answer> {
  const { runner } = session;
  const { promise, resolve } = deferred<Answer>();
  let grace: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    runner.send({ kind: "cancel", number });
    grace = setTimeout(() => runner.kill(), GRACE_MILLISECONDS);
  };
  session.listener = { print, answer: resolve };
  signal.addEventListener("abort", cancel);
  runner.send({ kind: "job", number, job });
  try {
    return await promise;
  } finally {
    signal.removeEventListener("abort", cancel);
    clearTimeout(grace);
    session.listener = null;
  }
}
