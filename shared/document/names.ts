import { Refusal } from "../refusal.ts";
import { BYTE_LIMITS, strip, utf8Length } from "./header/prose.ts";
import type { Language } from "./kinds.ts";

const EXTENSIONS: Readonly<Record<Language, string>> = { tsql: "sql", spark: "sql", python: "py", dax: "dax" };
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])$/i;
const MAX_FILE_NAME_BYTES = 255;

/** The Python class, and module, of `Schema.Object`. */
export function classNameOf(name: string): string {
  return name.replace(".", "__");
}

/** The file that holds `Schema.Object`. */
export function fileNameOf(name: string, language: Language): string {
  return `${language === "python" ? classNameOf(name) : name}.${EXTENSIONS[language]}`;
}

/** Why no document can have this `Schema.Object` name, whatever else the project holds. Null where one can. */
export function nameRefusal(name: string, language: Language): Refusal | null {
  const parts = name.split(".");
  const [schema = "", object = ""] = parts;
  if (parts.length !== 2 || schema === "" || object === "") {
    return invalid("A name is a schema and an object with one dot between them, as in Parcel.HasDestination.");
  }
  return (
    weaverRefusal(schema, object) ??
    (language === "python" ? classRefusal(schema, object) : null) ??
    fileRefusal(fileNameOf(name, language))
  );
}

function weaverRefusal(schema: string, object: string): Refusal | null {
  if (schema === "_") return new Refusal("name-reserved", "The schema _ is Weaver's own. Choose another schema.");
  for (const [role, part] of Object.entries({ schema, object })) {
    const separator = /[/\\:]|__/.exec(part)?.[0];
    if (separator)
      return invalid(`Weaver uses ${separator} to separate names, so the ${role} cannot hold it. Remove it.`);
    if (part !== strip(part)) return invalid(`The ${role} starts or ends with a blank. Remove it.`);
    if (utf8Length(part) > BYTE_LIMITS.name) {
      return new Refusal(
        "name-too-long",
        `The ${role} is longer than the ${BYTE_LIMITS.name} bytes that Weaver stores. Shorten it.`,
      );
    }
  }
  return null;
}

function classRefusal(schema: string, object: string): Refusal | null {
  const className = `${schema}__${object}`;
  // Unicode has since let joiners and katakana's middle dots into names, but Python 3.11 has not.
  const misfit = /^(?!_)\P{XID_Start}|\P{XID_Continue}|[\p{Join_Control}\u30fb\uff65]/u.exec(className);
  if (misfit) {
    const place = misfit.index === 0 ? "start with" : "hold";
    return invalid(
      `The name is also a Python class's, which cannot ${place} "${misfit[0]}". Use letters, digits and _, with a letter first.`,
    );
  }
  const normal = className.normalize("NFKC");
  if (normal !== className) {
    return invalid(
      `Python would read the class ${className} as ${normal}, which is spelled with other characters. Use those.`,
    );
  }
  // Weaver splits at the first two underscores, so one more is safe after the joint and not before it.
  if (schema.endsWith("_")) {
    return invalid(`Weaver would read ${className}.py as another schema. Remove the _ from the end of the schema.`);
  }
  return null;
}

function fileRefusal(fileName: string): Refusal | null {
  const unstorable = (message: string): Refusal => new Refusal("name-unstorable", message);
  if (/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(fileName)) {
    return unstorable("The name holds a line break or a control character, which a file name cannot. Retype it.");
  }
  const forbidden = /[<>"|?*]/.exec(fileName)?.[0];
  if (forbidden) return unstorable(`Windows cannot store a file with ${forbidden} in its name. Remove it.`);
  const [stem = ""] = fileName.split(".");
  if (WINDOWS_DEVICE.test(stem)) {
    return unstorable(`Windows keeps ${stem} for a device, and cannot store ${fileName}. Choose another schema.`);
  }
  if (utf8Length(fileName) > MAX_FILE_NAME_BYTES) {
    return new Refusal(
      "name-too-long",
      `A file name can be at most ${MAX_FILE_NAME_BYTES} bytes long. Shorten the name.`,
    );
  }
  return null;
}

function invalid(message: string): Refusal {
  return new Refusal("name-invalid", message);
}
