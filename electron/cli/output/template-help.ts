import type { Parameter } from "../../../shared/authoring/template.ts";
import { TEMPLATES } from "../../../shared/authoring/templates.ts";

/** The end of `selvedge new --help`. */
export function templateHelp(): string {
  const width = Math.max(...TEMPLATES.map(({ name }) => name.length));
  const entries = TEMPLATES.flatMap(({ name, summary, parameters }) => [
    `  ${name.padEnd(width)}  ${summary}`,
    `  ${"".padEnd(width)}    ${parameters.map(usageOf).join(" ")}`,
  ]);
  return ["", "Templates, and the keys that each takes with --set:", ...entries].join("\n");
}

function usageOf(parameter: Parameter): string {
  const value =
    parameter.kind === "choice"
      ? parameter.options.map((option) => option.value).join("|")
      : parameter.kind.toUpperCase().replace(/S$/, ",...");
  return parameter.required ? `${parameter.key}=${value}` : `[${parameter.key}=${value}]`;
}
