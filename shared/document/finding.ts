import type { Span } from "../text.ts";
import type { Fix } from "./fix.ts";

/** A problem within one text, before it is given a path, a line and a column. */
export interface Finding {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly span: Span;
  readonly message: string;
  /** The likeliest first. */
  readonly fixes?: readonly Fix[];
}

/** A value, and where the file spells it. */
export interface Located<Value = string> {
  readonly value: Value;
  readonly span: Span;
}

/** Where a problem goes that concerns the file as a whole, such as its name. */
export const FILE_START: Span = { from: 0, to: 0 };

/** Something that Weaver refuses. */
export function error(code: string, span: Span, message: string, ...fixes: readonly Fix[]): Finding {
  return {
    severity: "error",
    code,
    span: { from: span.from, to: span.to },
    message,
    ...(fixes.length > 0 && { fixes }),
  };
}

/** Something that Weaver accepts and the author should know. */
export function warning(code: string, span: Span, message: string, ...fixes: readonly Fix[]): Finding {
  return { ...error(code, span, message, ...fixes), severity: "warning" };
}
