import { COLUMNS } from "./awkward-data.ts";
import type { Random } from "./random.ts";
import { LITERALS, SCALARS } from "./signatures.ts";

const FAMILIES = ["int", "decimal", "float", "text", "boolean", "date", "timestamp"];
const UNIONS: Record<string, string[]> = {
  any: FAMILIES,
  number: ["int", "decimal", "float"],
  time: ["date", "timestamp"],
};

/** How often an operand is of a family that was not asked for, which tries implicit conversions and refusals. */
const MISFIT_SHARE = 0.05;

export const linesOf = (text: string) => text.trim().split("\n");

const FORMS = new Map(
  SCALARS.split(/^\[/m)
    .slice(1)
    .map(linesOf)
    .map(([heading = "", ...forms]) => [heading.slice(0, -1), forms]),
);

/** Writes expressions over the alias `a`, and keeps each one, so that a difference can be narrowed down. */
export function expressionWriter(random: Random) {
  const { pick, chance } = random;
  const written: string[] = [];

  function leaf(family: string) {
    const columns = COLUMNS.filter((column) => column.family === family);
    if (columns.length > 0 && chance(0.02)) return "null";
    return columns.length > 0 && chance(0.75) ? `a.${pick(columns).name}` : choose(pick(LITERALS[family]!));
  }

  function choose(form: string) {
    return form.replaceAll(/\{([^{}]*;[^{}]*)\}/g, (_, choices: string) => pick(choices.split(/; ?/)));
  }

  function fill(form: string, depth: number, same = pick(FAMILIES)): string {
    return choose(form).replaceAll(/([$#])([a-z]+)/g, (_, mark: string, name: string) => {
      if (mark === "#") return pick(LITERALS[name]!);
      const family = name === "same" ? same : name;
      return expression(FAMILIES.includes(family) && chance(MISFIT_SHARE) ? "any" : family, depth);
    });
  }

  function expression(wanted: string, depth: number): string {
    const family = pick(UNIONS[wanted] ?? [wanted]);
    const forms = FORMS.get(family);
    if (!forms || (family in LITERALS && (depth <= 0 || chance(0.3)))) return leaf(family);
    const generic = FAMILIES.includes(family) && chance(0.15);
    return keep(generic ? fill(pick(FORMS.get("same")!), depth - 1, family) : fill(pick(forms), depth - 1));
  }

  function keep(sql: string) {
    written.push(sql);
    return sql;
  }

  /** Any form at all, each as likely as the next; with `only`, one that mentions a word of those. */
  function anyForm(depth: number, only?: RegExp) {
    const forms = [...FORMS.values()].flat().filter((form) => only?.test(form) ?? true);
    return keep(fill(pick(forms), depth - 1));
  }

  return { written, fill, expression, anyForm, family: () => pick(FAMILIES) };
}
