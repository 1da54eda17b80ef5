import type { WorkspaceConfig } from "../../../../shared/fabric/config.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { unlessAborted } from "../../engines/engine.ts";
import type { FabricWork } from "../fabric.ts";
import { SessionGone, wasDeclined, type Livy } from "./livy.ts";
import { attachedBy, createSession, deleteSession, endOf, untilReady } from "./session.ts";
import { cancel, printedBy, submit, untilEnded, type Statement } from "./statement.ts";

/** Runs Python in a session, and gives what it printed. */
export type RunCode = (code: string) => Promise<string>;

/** One Livy session for each workspace, Environment and attached Lakehouse, started when it is first needed. */
export interface Sessions {
  /** Gives `task` the session to itself. A cancel ends the wait at once, and the next task waits for the tidying. */
  use<Result>(request: SessionRequest, task: (run: RunCode) => Promise<Result>): Promise<Result>;
  /** Deletes a session once its tasks have ended, so that the next task starts another. */
  retire(config: WorkspaceConfig): void;
  /** Cancels every task, and deletes every session. Never fails. */
  close(): Promise<void>;
}

export interface SessionRequest {
  readonly config: WorkspaceConfig;
  readonly itemId: string;
  readonly work: FabricWork;
}

interface Slot {
  /** The path of a session that has started and has no statement running but the current task's. */
  session: string | null;
  lastTask: Promise<unknown>;
}

const MAY_HAVE_RUN = "It may have run in part or in whole, so it was not sent again.";

export function createSessions(livy: Livy): Sessions {
  const slots = new Map<string, Slot>();
  const held = new Set<string>();
  const closing = new AbortController();

  function slotOf(config: WorkspaceConfig): Slot {
    const key = JSON.stringify([config.workspace, config.environment, attachedBy(config)]);
    const slot = slots.get(key) ?? { session: null, lastTask: Promise.resolve() };
    slots.set(key, slot);
    return slot;
  }

  async function discard(slot: Slot, session: string): Promise<void> {
    slot.session = null;
    if (held.delete(session) && !(await deleteSession(livy, session))) held.add(session);
  }

  async function start(slot: Slot, { config, itemId, work }: SessionRequest): Promise<string> {
    const session = await createSession(livy, config, itemId, work);
    held.add(session);
    try {
      await untilReady(livy, session, work);
      return (slot.session = session);
    } catch (error) {
      await discard(slot, session);
      throw error;
    }
  }

  async function livingSession(slot: Slot, request: SessionRequest): Promise<string> {
    if (slot.session !== null && (await endOf(livy, slot.session, request.work)) !== null) {
      await discard(slot, slot.session);
    }
    return slot.session ?? start(slot, request);
  }

  /** A session is given up where it may still be running something that nobody waits for. */
  async function runIn(slot: Slot, session: string, code: string, work: FabricWork): Promise<Statement> {
    work.signal.throwIfAborted();
    let statement: string | null = null;
    try {
      statement = await submit(livy, session, code, work);
      return await untilEnded(livy, session, statement, work);
    } catch (error) {
      if (statement === null && wasDeclined(error)) throw error;
      const hasEnded =
        statement !== null &&
        work.signal.aborted &&
        !closing.signal.aborted &&
        (await cancel(livy, session, statement));
      if (!hasEnded) await discard(slot, session);
      throw error instanceof Refusal ? new Refusal(error.code, `${error.message} ${MAY_HAVE_RUN}`) : error;
    }
  }

  /** Only a statement that Fabric turned down is sent again, as only that cannot have run. */
  async function runFirst(slot: Slot, request: SessionRequest, code: string): Promise<Statement> {
    const attempt = async (): Promise<Statement> => {
      const session = await livingSession(slot, request);
      request.work.report({ label: "Running on Fabric", fraction: null });
      return runIn(slot, session, code, request.work);
    };
    return attempt().catch((error: unknown) => {
      const blamesSession = wasDeclined(error) && ["fabric-not-found", "fabric-failed"].includes(error.code);
      if (blamesSession && slot.session !== null) return attempt();
      throw error;
    });
  }

  function runnerFor(slot: Slot, request: SessionRequest): RunCode {
    let isFirst = true;
    return async (code) => {
      if (isFirst) {
        isFirst = false;
        return printedBy(await runFirst(slot, request, code));
      }
      if (slot.session === null) throw new SessionGone("it was given up");
      return printedBy(await runIn(slot, slot.session, code, request.work));
    };
  }

  return {
    use(request, task) {
      const slot = slotOf(request.config);
      const signal = AbortSignal.any([request.work.signal, closing.signal]);
      const result = slot.lastTask.then(() => {
        signal.throwIfAborted();
        return task(runnerFor(slot, { ...request, work: { ...request.work, signal } }));
      });
      slot.lastTask = result.catch(() => {});
      return unlessAborted(result, signal);
    },
    retire(config) {
      const slot = slotOf(config);
      slot.lastTask = slot.lastTask.then(() => (slot.session === null ? undefined : discard(slot, slot.session)));
    },
    async close() {
      closing.abort(new Refusal("spark-session-ended", "The connection to Fabric was closed. Try again."));
      const deletions = [...held].map((session) => deleteSession(livy, session));
      held.clear();
      await Promise.all([...deletions, ...[...slots.values()].map(({ lastTask }) => lastTask)]);
    },
  };
}
