import { sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";

import { findSampleFile } from "./sample-files.ts";

/** Below the project's own part of the data folder. It is laid out as the project's samples are. */
export const PULLED_FOLDER = "pulled-samples";

/** Where an input's pulled sample belongs in that part, less the file extension. */
export function pulledPathOf(input: Input): string {
  return sampleSlotOf(input).samplePath.replace("selvedge/samples", PULLED_FOLDER);
}

/** The path in that part of an input's pulled sample, if it has one. */
export function findPulledFile(home: string, input: Input): Promise<string | null> {
  return findSampleFile(home, pulledPathOf(input));
}
