import type { AssumptionBody } from "../authoring/template.ts";
import { BYTE_ORDER_MARK } from "../text.ts";
import type { HeaderFields } from "./header-fields.ts";
import { FIELD_KEYS, type FieldContext, fieldRefusal, FIELDS, keyValueOf } from "./header/field-values.ts";
import { spellValue } from "./header/yaml-edit.ts";
import { embed } from "./header/yaml-spelling.ts";
import type { Language } from "./kinds.ts";
import { classNameOf, nameRefusal } from "./names.ts";
import { stringSpans } from "./python-words.ts";

/** All that goes into a new Assumption's file. */
export interface AssumptionSource {
  readonly language: Language;
  /** `Schema.Object` */
  readonly name: string;
  readonly fields: HeaderFields;
  readonly body: AssumptionBody;
}

const COMMENT = { opener: "/*", closer: "*/", escapes: false, margin: "" };
const DOCSTRING = { opener: '"""', closer: '"""', escapes: true, margin: "" };
const METHOD_INDENT = " ".repeat(8);
const SPARK_TOKEN = /(--.*|\/\*[^]*?\*\/)|'(?:\\[^]|[^\\'])*'|"(?:\\[^]|[^\\"])*"|`[^`]*`|\S/g;

/** The text of a new Assumption. Throws a `Refusal` for a name or a field that Weaver would not take. */
export function writeAssumption(source: AssumptionSource): string {
  const { language, name, body } = source;
  const refusal = nameRefusal(name, language);
  if (refusal) throw refusal;
  const lineEnd = body.code.includes("\r\n") ? "\r\n" : "\n";
  const code = body.code
    .replace(new RegExp(`^${BYTE_ORDER_MARK}?(?:[ \t]*\r?\n)*`), "")
    .replaceAll("\r\n", "\n")
    .trimEnd();
  const program =
    language === "python" ? pythonModule(name, body.imports, code) : language === "spark" ? terminated(code) : code;
  return `${header(source)}\n\n${program}\n`.replaceAll("\n", lineEnd);
}

/** The fields as they are written: a body that inference would misread brings its own list of dependencies. */
export function writtenFields({ fields, body }: AssumptionSource): HeaderFields {
  if (fields.dependencies.kind !== "inferred" || body.dependencies === null) return fields;
  return { ...fields, dependencies: { kind: "listed", names: body.dependencies } };
}

function header(source: AssumptionSource): string {
  const block = source.language === "python" ? DOCSTRING : COMMENT;
  const spelling = { ...block, blocks: true };
  const context: FieldContext = { language: source.language, name: source.name, isValidation: true };
  const fields = writtenFields(source);
  const entries = FIELDS.flatMap((field) => {
    const refusal = fieldRefusal(field, fields[field], context);
    if (refusal) throw refusal;
    const value = keyValueOf(field, fields[field], context);
    return value === null ? [] : `${FIELD_KEYS[field]}:${spellValue(value, spelling, "")}`;
  });
  const yaml = [`Assumption ID:${spellValue(source.name, spelling, "")}`, ...entries].join("\n\n");
  return `${block.opener}\n${embed(yaml, block, "\n")}\n${block.closer}`;
}

function pythonModule(name: string, imports: readonly string[], code: string): string {
  const strings = stringSpans(code);
  // Indenting a line inside a string would change the string.
  const statements = code.replace(/\n(?!\n)/g, (lineFeed, offset: number) =>
    strings.some(({ from, to }) => from < offset && offset < to) ? lineFeed : lineFeed + METHOD_INDENT,
  );
  return [
    ...(imports.length > 0 ? [...imports, ""] : []),
    "from weaver import Assumption",
    "",
    "",
    `class ${classNameOf(name)}(Assumption):`,
    "    def read(self):",
    METHOD_INDENT + statements,
  ].join("\n");
}

/** Weaver wants a semicolon after Spark SQL's last statement, where no comment can swallow it. */
function terminated(sql: string): string {
  const last = Array.from(sql.matchAll(SPARK_TOKEN)).findLast(([, comment]) => comment === undefined);
  if (!last || last[0] === ";") return sql;
  const end = last.index + last[0].length;
  return `${sql.slice(0, end)};${sql.slice(end)}`;
}
