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

/** The files, and each folder above them, as a disk would list them. */
export function withFolders(files: Files): Files {
  const folders = Object.keys(files).flatMap((path) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
  );
  return { ...Object.fromEntries(folders.map((path) => [path, null])), ...files };
}

export function entriesOf(files: Files): ProjectEntry[] {
  return Object.entries(withFolders(files)).map(([path, text]) =>
    text === null ? { kind: "folder", path } : { kind: "text", path, text },
  );
}

/** A project of these files alone. */
export function projectOf(files: Files): Project {
  return createProject(entriesOf(files), { pythonParser });
}

/** The cases' base project, with these files laid over it. */
export function projectWith(files: Files): Project {
  return projectOf({ ...CHECK_CASES.base, ...files });
}

export function errorsOf({ problems }: { problems: readonly Problem[] }): Problem[] {
  return problems.filter((problem) => problem.severity === "error");
}
