import type { Span } from "../text.ts";
import type { Misreading } from "./scan/table-names.ts";

/** A place where a document names something that it depends on. */
export interface Mention {
  /** `Schema.Object`. For `shortcut-import`, the name that shortcuts.py assigns. */
  readonly name: string;
  readonly span: Span;
  readonly origin: "header" | "sql" | "table-import" | "folder-import" | "shortcut-import";
  readonly misreading?: Misreading | null;
}
