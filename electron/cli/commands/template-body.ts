import type { AssumptionBody, TableInfo } from "../../../shared/authoring/template.ts";
import { fillTemplate, parseSettings, tablesNamed } from "../../../shared/authoring/templates.ts";
import type { Language } from "../../../shared/document/kinds.ts";
import type { Item, Project } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { withPreviewer } from "../with-previewer.ts";

const MOST_NAMES_OFFERED = 20;

interface TemplateRequest {
  readonly root: string;
  readonly project: Project;
  readonly item: Item;
  readonly language: Language;
  readonly template: string;
  /** `KEY=VALUE` pairs. */
  readonly settings: readonly string[];
}

/** Fills a template, with the columns and types of the tables that its settings name. */
export async function bodyFromTemplate(request: TemplateRequest): Promise<AssumptionBody> {
  const { root, project, item, language, template } = request;
  const values = parseSettings(template, request.settings);
  const relationIds = tablesNamed(template, values).map((name) => relationIdOf(project, item, name));
  const tables: TableInfo[] = await withPreviewer({ root }, async (previewer, { signal }) => {
    const described = await Promise.all(relationIds.map((id) => previewer.describeTable(project, id)));
    signal.throwIfAborted();
    return described;
  });
  return fillTemplate(template, language, values, tables).body;
}

function relationIdOf(project: Project, item: Item, name: string): string {
  const relations = project.relationsOf(item.id);
  const relation = relations.find((candidate) => candidate.name === name);
  if (relation) return relation.id;
  const names = relations.map((candidate) => candidate.name);
  const near = names.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
  const offered = names.slice(0, MOST_NAMES_OFFERED).join(", ") + (names.length > MOST_NAMES_OFFERED ? ", …" : ".");
  const advice = near ? `Did you mean ${near}?` : names.length > 0 ? `Choose from: ${offered}` : "Add a table first.";
  throw new Refusal("bad-parameter", `${item.id} has no table "${name}". ${advice}`);
}
