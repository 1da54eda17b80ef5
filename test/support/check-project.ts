import { readFileSync } from "node:fs";
import { loadPythonParser } from "../../electron/backend/project/python-parser.ts";
import type { Problem, Project, ProjectEntry } from "../../shared/project/model.ts";
import { createProject } from "../../shared/project/project.ts";

/** Text by path. Null stands for an empty folder. */
export type Files = Readonly<Record<string, string | null>>;

interface CheckCases {
  readonly base: Files;
  readonly cases: readonly { name: string; valid: boolean; files: Files; dependencies?: string[] }[];
}

export const CHECK_CASES: CheckCases = JSON.parse(
  readFileSync(new URL("../fixtures/cases/check.json", import.meta.url), "utf8"),
);

const pythonParser = await loadPythonParser();

export function entriesOf(files: Files): ProjectEntry[] {
  return Object.entries(files).map(([path, text]) =>
    text === null ? { kind: "folder", path } : { kind: "text", path, text },
  );
}

/** The cases' base project, with these files laid over it. */
export function projectWith(files: Files): Project {
  return createProject(entriesOf({ ...CHECK_CASES.base, ...files }), { pythonParser });
}

export function errorsOf({ problems }: { problems: readonly Problem[] }): Problem[] {
  return problems.filter((problem) => problem.severity === "error");
}
