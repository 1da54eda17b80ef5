import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { loadPythonParser } from "../../../electron/backend/project/python-parser.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { createProject } from "../../../shared/project/project.ts";
import { entriesOf, errorsOf, type Files } from "../../support/check-project.ts";
import { PYTHON } from "../../support/python.ts";

interface WeaverAnswer {
  readonly refusal: string | null;
  readonly dependencies: Readonly<Record<string, readonly string[]>>;
}

/** What both checkers made of one project. */
export interface Comparison<Trial> {
  readonly trial: Trial;
  readonly agrees: boolean;
  /** Null where Weaver accepts the project. */
  readonly refusal: string | null;
  readonly errors: readonly string[];
  /** One line for each document whose dependencies differ. */
  readonly edges: readonly string[];
}

const pythonParser = await loadPythonParser();

/** Checks each trial's files here and in the real Weaver, which judges them all in one process. */
export async function* compareWithWeaver<Trial extends { readonly files: Files }>(
  trials: readonly Trial[],
): AsyncGenerator<Comparison<Trial>> {
  const weaver = spawn(PYTHON, ["-B", "-X", "utf8", join(import.meta.dirname, "check-projects.py")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = trials.values().map(({ files }) => `${JSON.stringify(files)}\n`);
  Readable.from(lines).pipe(weaver.stdin);
  const answers = createInterface({ input: weaver.stdout })[Symbol.asyncIterator]();
  try {
    for (const trial of trials) {
      const answer = await answers.next();
      if (answer.done) throw new Error("Weaver's process ended before it had judged every project.");
      yield compare(trial, JSON.parse(answer.value));
    }
  } finally {
    weaver.stdin.destroy();
  }
}

/** The trials on which the verdict, or any document's dependencies, differ from Weaver's. */
export async function disagreements<Trial extends { readonly files: Files }>(
  trials: readonly Trial[],
): Promise<Comparison<Trial>[]> {
  const found = [];
  for await (const comparison of compareWithWeaver(trials)) if (!comparison.agrees) found.push(comparison);
  return found;
}

function compare<Trial extends { readonly files: Files }>(trial: Trial, weaver: WeaverAnswer): Comparison<Trial> {
  const project = createProject(entriesOf(trial.files), { pythonParser });
  const errors = errorsOf(project).map(({ path, line, code, message }) => `${path}:${line} ${code}: ${message}`);
  const { refusal, dependencies } = weaver;
  const paths = refusal === null ? [...Object.keys(dependencies), ...project.documents.map(({ path }) => path)] : [];
  const edges = [...new Set(paths)].flatMap((path) => {
    const document = project.documentAt(path);
    const ours = JSON.stringify(document && producersOf(document, project));
    const theirs = JSON.stringify(dependencies[path]?.toSorted());
    return ours === theirs ? [] : [`${path}: Weaver ${theirs}, Selvedge ${ours}`];
  });
  return { trial, refusal, errors, edges, agrees: errors.length > 0 === (refusal !== null) && edges.length === 0 };
}

/** For a DAX Test, Weaver records what a shortcut leads to, and not the shortcut's own name. */
function producersOf({ language, dependencies, text }: ProjectDocument, project: Project): string[] {
  const source = language === "dax" ? /^Expected source:\W*([\w/]+)/m.exec(text)?.[1] : undefined;
  const names = dependencies.map((name) => {
    const relation = source ? project.relationsOf(source).find((other) => other.name === name) : undefined;
    return relation?.kind === "Shortcut" ? relation.target.replace(/.*\//, "") : name;
  });
  return [...new Set(names)].toSorted();
}
