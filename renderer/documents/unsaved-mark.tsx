import { Circle } from "lucide-react";
import type { ReactNode } from "react";
import { isDirty } from "./buffer.ts";
import { useDocuments } from "./documents-store.ts";

/** A dot, where the file has edits that are not saved. */
export function UnsavedMark({ path }: { readonly path: string }): ReactNode {
  const isUnsaved = useDocuments(({ buffers }) => {
    const buffer = buffers.get(path);
    return buffer !== undefined && isDirty(buffer);
  });
  return isUnsaved && <Circle className="unsaved-mark toned" aria-label="Unsaved" />;
}
