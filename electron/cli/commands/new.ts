import { extname } from "node:path";
import type { AssumptionPlan, NewAssumption } from "../../../shared/api/backend.ts";
import { planAssumption } from "../../../shared/authoring/plan.ts";
import type { AssumptionBody } from "../../../shared/authoring/template.ts";
import type { Description } from "../../../shared/document/header-fields.ts";
import { ITEM_LANGUAGES, LANGUAGE_NAMES, type Language } from "../../../shared/document/kinds.ts";
import { parseExpectation, type Expectation } from "../../../shared/expectation/expectation.ts";
import { ONLY_SQL } from "../../../shared/expectation/words.ts";
import type { Item, Project } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { createAssumption } from "../../backend/authoring/create-assumption.ts";
import { loadProject } from "../../backend/project/load-project.ts";
import { requireProject } from "../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../outcome.ts";
import { printable } from "../output/terminal-text.ts";
import { readQueryFile } from "./query-file.ts";

type Form = "sql" | "python" | "dax";

const FORMS: Readonly<Record<Language, Form>> = { tsql: "sql", spark: "sql", python: "python", dax: "dax" };
const EXTENSION_FORMS: Readonly<Record<string, Form>> = { ".sql": "sql", ".py": "python", ".dax": "dax" };

/** The options of `selvedge new`. */
export interface NewOptions extends CommonOptions {
  readonly item: string;
  readonly id: string;
  readonly description: string;
  readonly queryFile?: string;
  readonly template?: string;
  readonly set?: readonly string[];
  readonly form?: Form;
  readonly expect: string;
}

/** Writes one Assumption, or nothing at all. */
export async function createNew(options: NewOptions): Promise<Outcome> {
  const expectation = parseExpectation(options.expect);
  const root = await requireProject(options.project);
  const project = await loadProject(root);
  const item = requireItem(project, options.item);
  const language = languageOf(item, options);
  if (expectation.kind !== "none" && FORMS[language] !== "sql") throw new Refusal("expectation-unavailable", ONLY_SQL);
  const body = await bodyOf(root, project, item, language, options);
  const plan = planDescribed(project, { itemId: item.id, language, name: options.id, body }, options.description);
  const { id, path } = await createAssumption(root, await expecting(root, project, plan, expectation));
  return { exitCode: EXIT.ok, json: { id, path }, lines: () => [printable(`Created ${id} in ${path}`)] };
}

async function expecting(
  root: string,
  project: Project,
  plan: AssumptionPlan,
  expectation: Expectation,
): Promise<AssumptionPlan> {
  if (expectation.kind === "none") return plan;
  // Late, as with a template: it needs the SQL compiler.
  const { planWithExpectation } = await import("./with-expectation.ts");
  return planWithExpectation(root, project, plan, expectation);
}

function requireItem({ items }: Project, itemId: string): Item {
  const item = items.find(({ id }) => id === itemId);
  if (item) return item;
  const advice = items.length > 0 ? `Choose one of ${items.map(({ id }) => id).join(", ")}.` : "Add an item first.";
  throw new Refusal("item-unknown", `The project has no item ${itemId}. ${advice}`);
}

function languageOf(item: Item, { form, queryFile = "" }: NewOptions): Language {
  const languages = ITEM_LANGUAGES[item.type];
  const wanted = form ?? EXTENSION_FORMS[extname(queryFile).toLowerCase()] ?? FORMS[languages[0]];
  const language = languages.find((candidate) => FORMS[candidate] === wanted);
  if (language) return language;
  const offered = languages.map((other) => `${LANGUAGE_NAMES[other]} (--form ${FORMS[other]})`).join(" or ");
  throw new Refusal("item-language", `A ${item.type} takes no ${wanted} Assumption. Write this one in ${offered}.`);
}

async function bodyOf(
  root: string,
  project: Project,
  item: Item,
  language: Language,
  { queryFile, template, set = [] }: NewOptions,
): Promise<AssumptionBody> {
  if (queryFile !== undefined) return readQueryFile(queryFile, language);
  if (template === undefined) throw new Refusal("usage", "Give the body with --query-file or with --template.");
  // Only a template needs the SQL compiler and an engine, to learn a table's columns.
  const { bodyFromTemplate } = await import("./template-body.ts");
  return bodyFromTemplate({ root, project, item, language, template, settings: set });
}

/** The text is a reference where the whole of it resolves as one, and otherwise prose, dollar signs and all. */
function planDescribed(project: Project, assumption: Omit<NewAssumption, "fields">, text: string): AssumptionPlan {
  const planWith = (description: Description): AssumptionPlan =>
    planAssumption(project, {
      ...assumption,
      fields: { description, dependencies: { kind: "inferred" }, notes: "", revisionNotes: [] },
    });
  if (text.startsWith("$")) {
    const plan = planWith({ kind: "reference", target: text.slice(1) });
    const resolved = plan.kind === "ready" ? project.inspect(plan.path, plan.text).document?.description : null;
    if (resolved && resolved !== text) return plan;
  }
  return planWith({ kind: "prose", text });
}
