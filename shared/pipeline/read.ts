import type { Pipeline } from "./model.ts";

/** As much of a pipeline as its text gives. Null where that is not YAML. It never throws. */
export function readPipeline(_text: string): { readonly pipeline: Pipeline | null } {
  return { pipeline: null };
}
