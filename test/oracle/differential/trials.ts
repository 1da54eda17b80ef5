import type { Files } from "../../support/check-project.ts";
import type { Comparison } from "./compare.ts";
import { seededRandom } from "./mutation.ts";
import { PROJECT_MUTATIONS } from "./project-mutations.ts";
import { PROJECTS } from "./projects.ts";
import { TEXT_MUTATIONS } from "./text-mutations.ts";

/** A valid project after a few mutations. Its seed alone decides all of it. */
export interface Trial {
  readonly seed: number;
  readonly project: string;
  readonly mutations: readonly string[];
  readonly files: Files;
}

const POOLS = {
  text: [TEXT_MUTATIONS],
  project: [PROJECT_MUTATIONS],
  all: [TEXT_MUTATIONS, TEXT_MUTATIONS, PROJECT_MUTATIONS],
};
const MUTATION_COUNTS = [1, 1, 1, 1, 2, 2, 3];

/** `only` narrows the mutations to those of `text` or of `project`. */
export function trialOf(seed: number, only?: string): Trial {
  const pools = only === "text" || only === "project" ? POOLS[only] : POOLS.all;
  const random = seededRandom(seed);
  const [project, original] = random.pick(Object.entries(PROJECTS));
  const mutations = [];
  let files = original;
  for (const count = random.pick(MUTATION_COUNTS); mutations.length < count;) {
    const mutate = random.pick(random.pick(pools));
    const mutated = mutate(files, random);
    if (mutated) mutations.push(mutate.name);
    files = mutated ?? files;
  }
  return { seed, project, mutations, files };
}

/** All that it takes to understand a disagreement: the seed, what changed, and both answers. */
export function describeDisagreement({ trial, refusal, errors, edges }: Comparison<Trial>): string {
  const original = PROJECTS[trial.project]!;
  const changes = Object.keys({ ...original, ...trial.files })
    .filter((path) => original[path] !== trial.files[path])
    .map((path) => `  ${path}: ${describeChange(original[path], trial.files[path])}`);
  return [
    `Seed ${trial.seed}: ${trial.mutations.join(", ")} on ${trial.project}`,
    ...changes,
    `  Weaver: ${refusal ?? "accepts"}`,
    `  Selvedge: ${errors.join("\n    ") || "accepts"}`,
    ...edges.map((edge) => `  ${edge}`),
  ].join("\n");
}

function describeChange(before: string | null | undefined, after: string | null | undefined): string {
  if (typeof after !== "string") return after === null ? "an empty folder" : "removed";
  const [oldLines, newLines] = [before?.split("\n") ?? [], after.split("\n")];
  const only = (lines: string[], others: string[]): string =>
    JSON.stringify(lines.filter((line) => !others.includes(line)).join("\n")).slice(0, 400);
  return `- ${only(oldLines, newLines)} + ${only(newLines, oldLines)}`;
}
