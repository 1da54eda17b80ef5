import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  countWarnings,
  nextMove,
  restoreRun,
  startRun,
  transition,
  type Move,
  type RunEvent,
  type StepState,
} from "../../../shared/pipeline/machine.ts";
import { POLICIES, TIMINGS, type Pipeline } from "../../../shared/pipeline/model.ts";

const CONDITIONS: Record<string, (rows: number | "failed" | null) => boolean> = {
  succeeded: (rows) => rows !== "failed",
  failed: (rows) => rows === "failed",
  always: () => true,
  "rows > 0": (rows) => rows === 1 || rows === 2,
  "rows >= 2": (rows) => rows === 2,
  "rows = 1": (rows) => rows === 1,
  "rows != 1": (rows) => rows === 0 || rows === 2,
  "rows<1": (rows) => rows === 0,
  "rows <= 1": (rows) => rows === 0 || rows === 1,
};

const GATE = fc.record({
  timing: fc.constantFrom(...TIMINGS),
  policy: fc.constantFrom(...POLICIES, "warn", "pause"),
  verdict: fc.constantFrom("passed", "passed", "passed", "failed", "error", "error when unset", "not checked"),
});
const STEP = fc.record({
  rank: fc.nat(20),
  result: fc.constantFrom(0, 1, 2, 2, null, "failed" as const),
  gates: fc.array(GATE, { maxLength: 4 }),
});
const LINK = fc.tuple(fc.nat(7), fc.nat(7), fc.constantFrom("succeeded", "always", ...Object.keys(CONDITIONS)));
const WORLD = fc
  .record({
    steps: fc.array(STEP, { minLength: 1, maxLength: 8 }),
    links: fc.array(LINK, { maxLength: 24, size: "max" }),
    interruptions: fc.array(fc.nat(25), { maxLength: 6 }),
    abandonedPause: fc.nat(8),
  })
  .map(({ steps, links, ...rest }) => ({
    ...rest,
    steps: steps.map((step, place) => ({
      ...step,
      name: `s${place}`,
      gates: step.gates.map((gate, index) => ({ ...gate, assumption: `s${place}.g${index}` })),
    })),
    edges: links
      .filter(([from, to]) => (steps[from]?.rank ?? NaN) < (steps[to]?.rank ?? NaN))
      .map(([from, to, when]) => ({ from: `s${from}`, to: `s${to}`, when })),
  }));

type World = typeof WORLD extends fc.Arbitrary<infer Each> ? Each : never;

/** The rules, as one straight pass that knows nothing of records or interruptions. */
function byTheRules({ steps, edges, abandonedPause }: World) {
  const statuses = new Map(steps.map(({ name }) => [name, "pending"]));
  const work: string[] = [];
  let [pauses, warnings] = [0, 0];
  const end = (status: string) => ({ status, work, warnings, statuses: [...statuses.values()] });
  const into = (name: string) => edges.filter(({ to }) => to === name);
  for (;;) {
    const step = steps.find(
      ({ name }) =>
        statuses.get(name) === "pending" && into(name).every(({ from }) => statuses.get(from) !== "pending"),
    );
    if (!step) return end([...statuses.values()].includes("failed") ? "failed" : "succeeded");
    const holds = into(step.name).every(
      ({ from, when }) =>
        statuses.get(from) !== "skipped" && CONDITIONS[when]?.(steps.find(({ name }) => name === from)?.result ?? null),
    );
    statuses.set(step.name, !holds ? "skipped" : step.result === "failed" ? "failed" : "succeeded");
    for (const timing of !holds ? [] : step.result === "failed" ? ["before"] : TIMINGS) {
      const gates = step.gates.filter((gate) => gate.timing === timing);
      work.push(...gates.map(({ assumption }) => assumption));
      const enforced = gates.filter(
        ({ verdict, policy }) => ["failed", "error"].includes(verdict) && policy !== "warn",
      );
      warnings += gates.filter(({ verdict }) => verdict !== "passed").length - enforced.length;
      if (enforced.some(({ policy }) => policy === "error")) {
        statuses.set(step.name, "failed");
        return end("failed");
      }
      if (enforced.length > 0) work.push(`paused at ${step.name}`);
      if (enforced.length > 0 && pauses++ === abandonedPause) {
        statuses.set(step.name, "paused");
        return end("abandoned");
      }
      if (timing === "before") work.push(step.name);
    }
  }
}

function pipelineOf({ steps, edges }: World): Pipeline {
  return {
    edges,
    steps: steps.map(({ name, gates }) => ({
      name,
      action: { kind: "load", target: name },
      gates: gates.map(({ assumption, timing, policy }) => ({ assumption, timing, policy })),
    })),
  };
}

function answer({ steps }: World, move: Move): RunEvent {
  const step = steps.find(({ name }) => name === move.step);
  if (move.kind === "action") {
    return step?.result === "failed"
      ? { kind: "failed", message: "No" }
      : { kind: "succeeded", rowCount: step?.result ?? null };
  }
  const verdict = step?.gates.find(({ assumption }) => assumption === move.gate.assumption)?.verdict ?? "passed";
  const canNeverFail = verdict === "error when unset";
  const outcome = canNeverFail ? "error" : verdict;
  return { kind: "gate", result: { outcome, canNeverFail, reason: null, rowCount: 0, columns: [], rows: [] } };
}

/** Each transition starts from only what the ones before it said to commit. */
function byTheMachine(world: World) {
  const started = startRun(pipelineOf(world));
  const stored = started.steps.map((step) => JSON.stringify(step));
  const work: string[] = [];
  for (let [status, turn, pauses] = [started.status, 0, 0]; ; turn++) {
    const state = restoreRun(
      status,
      stored.map((step) => JSON.parse(step) as StepState),
      world.edges,
    );
    const move = nextMove(state);
    const running = state.steps.filter((step) => step.status === "running").map(({ name }) => name);
    expect(running).toEqual(move ? [move.step] : []);
    let event: RunEvent;
    if (move && world.interruptions.includes(turn)) event = { kind: "interrupt" };
    else if (move) {
      work.push(move.kind === "gate" ? move.gate.assumption : move.step);
      event = answer(world, move);
    } else if (status === "paused") {
      work.push(`paused at ${state.steps.find((step) => step.status === "paused")?.name}`);
      event = { kind: pauses++ === world.abandonedPause ? "abandon" : "resume" };
    } else if (status === "interrupted") event = { kind: "resume" };
    else
      return { status, work, warnings: countWarnings(state.steps), statuses: state.steps.map((step) => step.status) };
    const next = transition(state, event);
    status = next.state.status;
    for (const place of next.changed) stored[place] = JSON.stringify(next.state.steps[place]);
  }
}

describe("a run", () => {
  it("does the work that the rules give, once and in order, however it is paused and interrupted", async () => {
    const met = new Set<string>();
    const property = fc.property(WORLD, (world) => {
      const expected = byTheRules(world);
      expect(byTheMachine(world)).toEqual(expected);
      for (const each of [`run ${expected.status}`, ...expected.statuses]) met.add(each);
    });
    await fc.assert(property, { seed: 8, numRuns: 1000 });
    expect([...met].toSorted().join()).toBe(
      "failed,paused,pending,run abandoned,run failed,run succeeded,skipped,succeeded",
    );
  }, 60_000);

  const action = { kind: "load", target: "Warehouse/Ops" } as const;
  const chain = startRun({
    steps: ["a", "b", "c"].map((name) => ({ name, action, gates: [] })),
    edges: [
      { from: "a", to: "b", when: "rows > 0" },
      { from: "b", to: "c", when: "always" },
    ],
  });

  it("says why it skipped a step", () => {
    const { steps } = transition(chain, { kind: "succeeded", rowCount: 0 }).state;
    expect(steps.map(({ message }) => message)).toEqual([
      null,
      'a wrote 0 rows, and the edge\'s condition is "rows > 0".',
      "b was skipped.",
    ]);
  });

  it("changes only the step that ended and the one that starts", () => {
    expect(transition(chain, { kind: "succeeded", rowCount: 1 }).changed).toEqual([0, 1]);
  });

  it.each(["resume", "abandon"] as const)("refuses to %s one that is running or has ended", (kind) => {
    expect(() => transition(chain, { kind })).toThrow("is still running");
    expect(() => transition(transition(chain, { kind: "failed", message: "No" }).state, { kind })).toThrow(
      "has ended as failed",
    );
  });
});
