import { DEFAULT_CONDITION } from "./condition.ts";
import type { Action, Edge, Gate, Pipeline } from "./model.ts";
import { inBlock, type Mapping, type Value } from "./yaml-writing.ts";

/** The text of a new pipeline's file. */
export function writePipeline({ steps, edges }: Pipeline): string {
  const stepEntries = steps.map(({ name, action, gates }): [string, Value] => [
    name,
    { entries: [...(action ? [actionEntry(action)] : []), ...(gates.length > 0 ? [gatesEntry(gates)] : [])] },
  ]);
  const lines = [
    ...inBlock({ entries: [["steps", { entries: stepEntries }]] }),
    ...(edges.length > 0 ? inBlock({ entries: [["edges", edges.map(edgeValue)]] }) : []),
  ];
  return `${lines.join("\n")}\n`;
}

/** The key and the value that give a step its action. */
export function actionEntry(action: Action): [string, Value] {
  if (action.kind === "load") return ["load", action.target];
  return ["export", { entries: Object.entries({ from: action.from, to: action.to }), isFlow: true }];
}

/** An entry of `gates`. */
export function gateValue({ assumption, timing, policy }: Gate): Mapping {
  return { entries: Object.entries({ assumption, timing, policy }) };
}

/** An entry of `edges`. */
export function edgeValue({ from, to, when }: Edge): Mapping {
  return { entries: Object.entries({ from, to, ...(when !== DEFAULT_CONDITION && { when }) }), isFlow: true };
}

function gatesEntry(gates: readonly Gate[]): [string, Value] {
  return ["gates", gates.map(gateValue)];
}
