import { error, type Finding } from "../../document/finding.ts";
import { BYTE_LIMITS } from "../../document/header/prose.ts";
import { isLogicalName, RESERVED_SCHEMA, schemaOf } from "../../document/identity.ts";
import { checkSize } from "../../document/rules/fields.ts";
import type { Span } from "../../text.ts";

/** Checks the name of an item, a schema or an object. */
export function checkLogicalName(name: string, span: Span): Finding[] {
  return isLogicalName(name) ? checkNameSize(name, span) : checkCharacters(name, span);
}

/** Checks that a name fits Weaver's catalogue. */
export function checkNameSize(name: string, span: Span): Finding[] {
  return checkSize(
    name.includes("/") ? "With its folder, this name" : "This name",
    { value: name, span },
    BYTE_LIMITS.name,
  );
}

/** Checks a name that Weaver does not store, and so does not measure. */
export function checkCharacters(name: string, span: Span): Finding[] {
  if (isLogicalName(name)) return [];
  const message = `Weaver refuses the name "${name}". Choose one with no / \\ . or : in it, and no space at either end.`;
  return [error("invalid-name", span, message)];
}

/** Checks the `Schema.Object` of something whose identity is `id`. A Lakehouse stores its area with its schema. */
export function checkObjectName(name: string, id: string, span: Span): Finding[] {
  const findings = checkQualifiedName(name, span);
  const area = /^Lakehouse\/[^/]+\/(\w+\/)/.exec(id)?.[1];
  return findings.length > 0 || !area ? findings : checkNameSize(area + schemaOf(name), span);
}

/** Checks `Schema` or `Schema.Object`. */
export function checkQualifiedName(name: string, span: Span, checkPart = checkLogicalName): Finding[] {
  const parts = name.split(".");
  if (parts[0] !== RESERVED_SCHEMA) return parts.flatMap((part) => checkPart(part, span));
  return [error("reserved-name", span, `Weaver keeps the schema ${RESERVED_SCHEMA} for itself. Use another.`)];
}
