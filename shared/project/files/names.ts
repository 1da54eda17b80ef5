import { error, type Finding } from "../../document/finding.ts";
import { BYTE_LIMITS } from "../../document/header/prose.ts";
import { isLogicalName, RESERVED_SCHEMA } from "../../document/identity.ts";
import { checkSize } from "../../document/rules/fields.ts";
import type { Span } from "../../text.ts";

/** Checks the name of an item, a schema or an object. */
export function checkLogicalName(name: string, span: Span): Finding[] {
  if (isLogicalName(name)) return checkSize("This name", { value: name, span }, BYTE_LIMITS.name);
  const message = `Weaver refuses the name "${name}". Choose one with no / \\ . or : in it, and no space at either end.`;
  return [error("invalid-name", span, message)];
}

/** Checks `Schema` or `Schema.Object`. */
export function checkQualifiedName(name: string, span: Span): Finding[] {
  const parts = name.split(".");
  if (parts[0] !== RESERVED_SCHEMA) return parts.flatMap((part) => checkLogicalName(part, span));
  return [error("reserved-name", span, `Weaver keeps the schema ${RESERVED_SCHEMA} for itself. Use another.`)];
}
