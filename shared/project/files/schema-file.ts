import { error, type Finding } from "../../document/finding.ts";
import { BYTE_LIMITS } from "../../document/header/prose.ts";
import { readYaml } from "../../document/header/read.ts";
import { checkSize, fieldsOf, given, readText, reportUnknown, required } from "../../document/rules/fields.ts";

const KEYS = ["Schema ID", "Description"];

/** Checks `schemas/<name>.yml`. Its Description is plain text, free of the rules for `$` and placeholders. */
export function checkSchemaFile(text: string, name: string): Finding[] {
  const document = readYaml(text);
  if (!document.ok) return [error(document.code, document.span, document.message)];
  const fields = fieldsOf(document);
  const unused = KEYS.filter((key) => !fields.byKey.has(key));
  for (const field of fields.byKey.values()) {
    if (KEYS.includes(field.key)) continue;
    reportUnknown(fields, field, unused, "A schema has only Schema ID and Description. Remove it.");
  }
  const id = readText(fields, required(fields, "Schema ID", name));
  if (id && id.value !== name) {
    const message = `${id.value} does not match the file's name. Write ${name}, or rename the file.`;
    fields.findings.push(error("id-mismatch", id.span, message));
  } else if (id && /\s/.test(id.value)) {
    fields.findings.push(error("invalid-id", id.span, "A schema file's ID cannot hold a space. Rename the schema."));
  }
  const description = readText(fields, given(fields, "Description"));
  return [...fields.findings, ...(description ? checkSize("Description", description, BYTE_LIMITS.description) : [])];
}
