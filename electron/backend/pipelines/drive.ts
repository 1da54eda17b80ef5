import {
  nextMove,
  transition,
  type Move,
  type RunEvent,
  type RunState,
  type Transition,
} from "../../../shared/pipeline/machine.ts";
import type { Action } from "../../../shared/pipeline/model.ts";
import { Halt } from "../../../shared/preview/halt.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Work } from "../work.ts";
import type { Store } from "../workspaces/local/store.ts";
import type { Standing } from "./attachments.ts";
import { runGate } from "./run-gate.ts";
import { addStepLoad, readStepLoads, saveTransition } from "./run-records.ts";
import type { Ending, Ledger, Site } from "./sites/site.ts";
import type { Version } from "./versions.ts";

/** All that one stretch of a run works with, from its start or a resume until it stops. */
export interface Stretch {
  readonly run: string;
  readonly store: Store;
  readonly site: Site;
  readonly standing: Standing;
  readonly pins: Version["pins"];
  readonly work: Work;
  readonly onChange: () => void;
}

/** Makes a run's moves until it ends or pauses, and commits each before the next begins. */
export async function drive(stretch: Stretch, start: RunState): Promise<void> {
  const { work, onChange } = stretch;
  let state = start;
  for (let move = nextMove(state); move; move = nextMove(state)) {
    work.signal.throwIfAborted();
    const done = state.steps.filter(({ stage }) => stage === "done").length;
    work.report({ label: labelOf(move), fraction: done / state.steps.length });
    ({ state } = await make(stretch, state, move));
    onChange();
  }
}

function labelOf(move: Move): string {
  if (move.kind === "gate") return `${move.step}: checking ${move.gate.assumption}`;
  const { action } = move;
  return `${move.step}: ${action.kind === "load" ? `loading ${action.target}` : `exporting ${action.to}`}`;
}

async function make(stretch: Stretch, state: RunState, move: Move): Promise<Transition> {
  const { run, store, site, standing, pins, work } = stretch;

  async function commit(event: RunEvent): Promise<Transition> {
    const next = transition(state, event);
    await store.transaction((database) => saveTransition(database, run, next));
    return next;
  }

  if (move.kind === "gate") {
    const { assumption } = move.gate;
    const result = await runGate(site, standing, assumption, pins.get(assumption));
    // An engine that was stopped has said nothing of the data.
    if (result.outcome === "error") work.signal.throwIfAborted();
    return commit({ kind: "gate", result });
  }

  let committed: Transition | undefined;
  const ending = await act(stretch, move.action, {
    finished: async () => (await store.read((database) => readStepLoads(database, run, move.step))) ?? new Map(),
    noteLoaded: (database, id, rowCount) => addStepLoad(database, run, move.step, id, rowCount),
    noteEnded(database, ended) {
      committed = transition(state, ended);
      saveTransition(database, run, committed);
    },
  });
  return committed && ending.kind === "succeeded" ? committed : commit(ending);
}

async function act({ site, work }: Stretch, action: Action, ledger: Ledger): Promise<Ending> {
  try {
    if (action.kind === "load") return await site.load(action.target, ledger);
    return { kind: "succeeded", rowCount: await site.export(action), message: null };
  } catch (error) {
    work.signal.throwIfAborted();
    if (error instanceof Refusal || error instanceof Halt) return { kind: "failed", message: error.message };
    throw error;
  }
}
