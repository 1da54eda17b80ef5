import { error } from "../../document/finding.ts";
import { readYaml } from "../../document/header/read.ts";
import {
  entriesOf,
  fieldsOf,
  keySpan,
  readText,
  refuseValue,
  reportUnknown,
  type Field,
  type Fields,
} from "../../document/rules/fields.ts";
import { checkTarget, isObjectName, type Shortcut, type ShortcutsFile } from "./shortcut.ts";

const SECTIONS = ["logical", "physical"];

/** Reads a Warehouse's shortcuts.yml. */
export function readYamlShortcuts(text: string, itemId: string): ShortcutsFile {
  const document = readYaml(text);
  if (!document.ok) {
    const findings = document.code === "yaml-empty" ? [] : [error(document.code, document.span, document.message)];
    return { shortcuts: [], findings };
  }
  const fields = fieldsOf(document);
  const shortcuts = [...fields.byKey.values()].flatMap((section) => readSection(fields, section, itemId));
  return { shortcuts, findings: fields.findings };
}

function readSection(fields: Fields, section: Field, itemId: string): Shortcut[] {
  if (!SECTIONS.includes(section.key)) {
    const unused = SECTIONS.filter((key) => !fields.byKey.has(key));
    reportUnknown(fields, section, unused, "Put each shortcut under logical or physical.");
    return [];
  }
  if (section.value.kind !== "mapping" && section.value.kind !== "null") {
    refuseValue(fields, section, `Under ${section.key}, write one indented "${itemId}/Schema.Object: target" a line.`);
  }
  return entriesOf(section).flatMap((entry) => {
    const span = keySpan(entry);
    const name = entry.key.slice(itemId.length + 1);
    if (!entry.key.startsWith(`${itemId}/`) || !isObjectName(name) || name.includes("__")) {
      fields.findings.push(
        error("invalid-shortcut", span, `Name this shortcut as ${itemId}/Schema.Object, with no __ in it.`),
      );
      return [];
    }
    const target = readText(fields, entry);
    const logical = section.key === "logical";
    return [checkTarget({ id: entry.key, type: "view", name, span, logical, target }, fields.findings)];
  });
}
