import { cycleThrough, findCycles } from "../project/cycles.ts";
import type { Edge } from "./model.ts";

/** The steps' places, in the order of running: always the first in the file of those that wait for no other. */
export function runningOrder(names: readonly string[], edges: readonly Edge[]): number[] {
  const places = new Map(names.map((name, place) => [name, place]));
  const outgoing = Map.groupBy(edges, ({ from }) => from);
  const incoming = Map.groupBy(edges, ({ to }) => to);
  const waits = names.map((name) => incoming.get(name)?.length ?? 0);
  const order: number[] = [];
  for (let place = waits.indexOf(0); place !== -1; place = waits.indexOf(0)) {
    order.push(place);
    waits[place] = -1;
    for (const { to } of outgoing.get(names[place] ?? "") ?? []) {
      const next = places.get(to);
      if (next !== undefined) waits[next] = (waits[next] ?? 0) - 1;
    }
  }
  return order;
}

/** One cycle of each knot of steps, as the names along it. */
export function cyclesOf(edges: readonly Edge[]): string[][] {
  const loops = edges.filter(({ from, to }) => from === to).map(({ from }) => [from]);
  const others = edges.filter(({ from, to }) => from !== to);
  return [...loops, ...findCycles(new Set(others.map(({ from }) => from)), successorsOf(others))];
}

/** The names along a cycle that leads back to this step. Null where none does. */
export function cycleAt(step: string, edges: readonly Edge[]): string[] | null {
  return cycleThrough(step, successorsOf(edges));
}

function successorsOf(edges: readonly Edge[]): (name: string) => string[] {
  const outgoing = Map.groupBy(edges, ({ from }) => from);
  return (name) => outgoing.get(name)?.map(({ to }) => to) ?? [];
}
