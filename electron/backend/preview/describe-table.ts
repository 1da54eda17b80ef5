import type { TableInfo } from "../../../shared/authoring/template.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOf, inputById } from "../../../shared/preview/inputs.ts";
import { resultColumn } from "../../../shared/preview/result-column.ts";
import type { Column } from "../../../shared/preview/result.ts";
import type { DeclaredColumn, Project, Relation, TableDeclaration } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { parseTypeName, type DialectName } from "../../../shared/sql/types.ts";
import type { Run } from "./run.ts";
import { createShapes } from "./shapes.ts";

const MODEL_FAMILIES = new Map<string, Column["family"]>([
  ["int64", "number"],
  ["double", "number"],
  ["decimal", "number"],
  ["string", "text"],
  ["datetime", "temporal"],
  ["boolean", "boolean"],
]);

/** What a template needs to know of a relation. It has no columns where nothing gives them. */
export async function describeTable(run: Run, relationId: string): Promise<TableInfo> {
  const relation = run.project.relationById(relationId);
  if (!relation) {
    throw new Refusal("unknown-relation", `The project has no table, view or shortcut ${relationId}. Choose another.`);
  }
  const { id, name, kind } = relation;
  const declaration = declarationOf(run.project, relation);
  return {
    id,
    name,
    kind,
    columns: await columnsOf(run, relation, declaration),
    primaryKey: declaration?.primaryKey ?? [],
    // A parent is named from the declaring item, where a shortcut's reader would look in its own.
    foreignKeys: kind === "Shortcut" ? [] : (declaration?.foreignKeys ?? []),
    python: pythonAccess(relation),
    physical: relation.kind === "Shortcut" && !relation.logical,
  };
}

async function columnsOf(run: Run, relation: Relation, declaration: TableDeclaration | null): Promise<Column[]> {
  if (relation.kind === "ModelTable") {
    return relation.columns.map(({ name, type }) => ({
      name,
      type,
      family: MODEL_FAMILIES.get(type.toLowerCase()) ?? "other",
    }));
  }
  const dialect = dialectOf(relation);
  const columns = await orHalt(createShapes(run).columnsOf(relation));
  if (!columns || columns instanceof Halt)
    return declaration?.schema?.map((column) => asDeclared(column, dialect)) ?? [];
  return columns.filter(({ role }) => !role || role === "identity").map((column) => resultColumn(column, dialect));
}

/** A type that the preview does not know is no bar to writing a check. */
function asDeclared({ name, type: written }: DeclaredColumn, dialect: DialectName): Column {
  const type = parseTypeName(written, dialect);
  return type ? resultColumn({ name, type }, dialect) : { name, type: written, family: "other" };
}

/** The header at the end of any shortcuts. */
function declarationOf(project: Project, relation: Relation): TableDeclaration | null {
  const seen = new Set<string>();
  let input = inputById(project, relation.id);
  while (input?.kind === "Shortcut" && input.logical && !seen.has(input.id)) {
    seen.add(input.id);
    input = inputById(project, input.target);
  }
  return input && "document" in input ? input.document.declaration : null;
}

function pythonAccess(relation: Relation): TableInfo["python"] {
  if (!relation.itemId.startsWith("Lakehouse/")) return null;
  if (relation.kind === "Shortcut") return "shortcut";
  return relation.kind === "Table" && relation.document.declaration?.hasLoadProcedure !== false ? "table" : null;
}
