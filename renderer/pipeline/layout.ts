import { graphlib, layout } from "@dagrejs/dagre";
import type { Edge } from "../../shared/pipeline/model.ts";

export const NODE_WIDTH = 248;
const HEAD_HEIGHT = 56;
const GATE_HEIGHT = 26;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

/** Where each step goes, left to right. A step is as tall as its gates make it. */
export function layOut(gateCounts: ReadonlyMap<string, number>, edges: readonly Edge[]): Map<string, Box> {
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 28, ranksep: 48 });
  // By number, since dagre keeps its nodes in a plain object, where a name such as `constructor` is taken.
  const keys = new Map([...gateCounts.keys()].map((name, index) => [name, String(index)]));
  const boxes = [...gateCounts].map(([name, count], index) => {
    const node = { width: NODE_WIDTH, height: HEAD_HEIGHT + count * GATE_HEIGHT, x: 0, y: 0 };
    graph.setNode(String(index), node);
    return [name, node] as const;
  });
  for (const { from, to, when } of edges) {
    const [source, target] = [keys.get(from), keys.get(to)];
    if (source && target)
      graph.setEdge(source, target, { width: when === "succeeded" ? 0 : when.length * 7 + 24, height: 20 });
  }
  layout(graph);
  return new Map(boxes.map(([name, { x, y, height }]) => [name, { x: x - NODE_WIDTH / 2, y: y - height / 2, height }]));
}
