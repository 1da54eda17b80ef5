export const PIPELINES_FOLDER = "selvedge/pipelines";

export function pipelinePath(name: string): string {
  return `${PIPELINES_FOLDER}/${name}.yml`;
}

/** Null for a path that is not a pipeline's. */
export function pipelineNameOf(path: string): string | null {
  return /^selvedge\/pipelines\/([^/]+)\.yml$/.exec(path)?.[1] ?? null;
}

export const TIMINGS = ["before", "after"] as const;
export const POLICIES = ["warn", "pause", "error"] as const;

export type Timing = (typeof TIMINGS)[number];
export type Policy = (typeof POLICIES)[number];

/** An Assumption, attached to a step. */
export interface Gate {
  /** Its full identity. */
  readonly assumption: string;
  readonly timing: Timing;
  readonly policy: Policy;
}

export type Action =
  /** `target` is a Table's id, or an item's. */
  | { readonly kind: "load"; readonly target: string }
  /** `to` is a path in the project, which ends in `.csv` or `.parquet`. */
  | { readonly kind: "export"; readonly from: string; readonly to: string };

export interface Step {
  readonly name: string;
  /** Null where the file gives none that can be read. */
  readonly action: Action | null;
  readonly gates: readonly Gate[];
}

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** As written, and `succeeded` where it is left out. */
  readonly when: string;
}

/** In the file's order. */
export interface Pipeline {
  readonly steps: readonly Step[];
  readonly edges: readonly Edge[];
}

/** One change to a pipeline's file. */
export type PipelineEdit =
  /** Adds a step where `oldName` is null. A new name follows into the edges. `incoming` replaces those that lead to it. */
  | {
      readonly kind: "put-step";
      readonly oldName: string | null;
      readonly name: string;
      readonly action: Action;
      readonly incoming: readonly Omit<Edge, "to">[];
    }
  /** Its edges go with it. */
  | { readonly kind: "remove-step"; readonly name: string }
  | { readonly kind: "set-gates"; readonly step: string; readonly gates: readonly Gate[] }
  | { readonly kind: "add-edge"; readonly from: string; readonly to: string };
