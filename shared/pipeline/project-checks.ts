import { FILE_START, warning, type Finding } from "../document/finding.ts";
import { isSkipped } from "../project/layout.ts";
import type { Problem, ProjectEntry } from "../project/model.ts";
import { isPipelineLike, SETTINGS_PATH, type Nameable, type PipelineChecks } from "../project/own-files.ts";
import { keepUnchanged, locate } from "../project/problems.ts";
import { Refusal } from "../refusal.ts";
import { checkPipeline, namesOf, type Names } from "./check.ts";
import { readDeactivated } from "./deactivated.ts";
import { pipelineNameOf, pipelinePath, PIPELINES_FOLDER } from "./model.ts";
import { readPipeline, type PipelineReading } from "./read.ts";

/** A file is parsed again only when its text changes. Its names are looked up after every update. */
interface PipelineFile {
  readonly text: string;
  readonly reading: PipelineReading;
}

type Files = ReadonlyMap<string, PipelineFile>;

interface Deactivation {
  readonly ids: ReadonlySet<string>;
  readonly findings: readonly Finding[];
}

const ALL_ACTIVE: Deactivation = { ids: new Set(), findings: [] };

/** The checks of a project that has no pipelines yet. */
export const NO_PIPELINES: PipelineChecks = present(new Map(), ALL_ACTIVE, []);

function present(files: Files, settings: Deactivation, problems: readonly Problem[]): PipelineChecks {
  return {
    problems,
    inspect: (path, text, project) =>
      problemsOf(path, readFile({ kind: "text", path, text }), namesOf(project), settings, files),
    update(changed, removed, project) {
      const isRemoved = (path: string): boolean =>
        removed.some((gone) => gone === "" || gone === path || path.startsWith(`${gone}/`));
      const nextFiles = new Map([...files].filter(([path]) => !isRemoved(path)));
      let nextSettings = isRemoved(SETTINGS_PATH) ? ALL_ACTIVE : settings;
      for (const entry of changed) {
        if (entry.path === SETTINGS_PATH) nextSettings = readSettings(entry);
        if (entry.kind === "folder" || !isPipelineLike(entry.path) || isSkipped(entry.path)) continue;
        const known = files.get(entry.path);
        nextFiles.set(entry.path, entry.kind === "text" && known?.text === entry.text ? known : readFile(entry));
      }
      return present(nextFiles, nextSettings, keepUnchanged(problems, checkAll(nextFiles, nextSettings, project)));
    },
  };
}

function checkAll(files: Files, settings: Deactivation, project: Nameable): Problem[] {
  if (files.size === 0) return [];
  const names = namesOf(project);
  return [
    ...[...files].flatMap(([path, file]) => problemsOf(path, file, names, settings, files)),
    ...locate(settings.findings, { path: SETTINGS_PATH }),
  ];
}

function problemsOf(
  path: string,
  { text, reading }: PipelineFile,
  names: Names,
  { ids }: Deactivation,
  files: Files,
): Problem[] {
  const findings =
    pipelineNameOf(path) === null ? [misplacement(path, files)] : checkPipeline(text, reading, names, ids);
  return locate(findings, { path, text });
}

function readFile(entry: ProjectEntry): PipelineFile {
  const text = entry.kind === "text" ? entry.text : "";
  if (entry.kind !== "unreadable") return { text, reading: readPipeline(text) };
  // Weaver refuses a file that it cannot copy, so that fault is an error already.
  const findings = entry.code === "file-unreadable" ? [] : [warning(entry.code, FILE_START, entry.message)];
  return { text, reading: { pipeline: null, findings, references: [] } };
}

function misplacement(path: string, files: Files): Finding {
  const to = pipelinePath(path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(".")));
  const message = `This file is not read as a pipeline, which must be a .yml file directly in ${PIPELINES_FOLDER}/. Rename or move it.`;
  if (files.has(to)) return warning("pipeline-file-name", FILE_START, message);
  return warning("pipeline-file-name", FILE_START, message, { kind: "move", title: `Move to ${to}`, to });
}

function readSettings(entry: ProjectEntry): Deactivation {
  try {
    return { ids: new Set(readDeactivated(entry.kind === "text" ? entry.text : "")), findings: [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `No run can tell which Assumptions are deactivated. ${error.message}`;
    return { ids: new Set(), findings: [warning("pipeline-settings", FILE_START, message)] };
  }
}
