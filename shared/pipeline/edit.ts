import type { PipelineEdit } from "./model.ts";

/** Keeps comments and order. Refuses an edit that would leave a bad or repeated name, a bad condition or a cycle. */
export function editPipeline(_text: string, _edit: PipelineEdit): string {
  throw new Error("Not written yet");
}
