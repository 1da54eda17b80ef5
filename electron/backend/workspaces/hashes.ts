import { hash } from "node:crypto";
import type { ProjectFile } from "../../../shared/project/model.ts";
import { contentHash, type Sha256 } from "../../../shared/workspace/signatures.ts";

const known = new WeakMap<ProjectFile, string>();

/** Node's SHA-256, for the pure code that signs. */
export const sha256: Sha256 = (text) => hash("sha256", text);

/** A file's content hash, worked out once. Null where Check did not read its text. */
export function hashOfText(file: ProjectFile): string | null {
  if (file.entry.kind !== "text") return null;
  const result = known.get(file) ?? contentHash(file.entry.text, sha256);
  known.set(file, result);
  return result;
}
