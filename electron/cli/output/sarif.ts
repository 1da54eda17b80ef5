import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { ArtifactLocation, Fix, Log, Region, ReportingDescriptor, Result } from "sarif";
import { readVersion } from "../../backend/installation.ts";
import type { Range, ReportedProblem } from "./check-report.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const BASE = "%SRCROOT%";

/** A SARIF 2.1.0 log. GitHub resolves paths from the top of the repository, so that is where they start. */
export function sarifLog(problems: readonly ReportedProblem[], root: string): Log {
  const base = repositoryAround(root) ?? root;
  const folders = base === root ? [] : relative(base, root).split(sep);
  const codes = [...new Set(problems.map(({ code }) => code))].toSorted();
  const results = problems.map((problem) => {
    const uri = [...folders, ...problem.path.split("/")].map(encodeURIComponent).join("/");
    return resultOf(problem, codes.indexOf(problem.code), { uri, uriBaseId: BASE });
  });
  const driver = { name: "Selvedge", version: readVersion(), rules: codes.map((code) => ruleOf(code, problems)) };
  const originalUriBaseIds = { [BASE]: { uri: pathToFileURL(join(base, sep)).href } };
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [{ tool: { driver }, originalUriBaseIds, columnKind: "utf16CodeUnits", results }],
  };
}

function repositoryAround(folder: string): string | null {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? null : repositoryAround(dirname(folder));
}

function ruleOf(code: string, problems: readonly ReportedProblem[]): ReportingDescriptor {
  const title = (code.charAt(0).toUpperCase() + code.slice(1)).replaceAll("-", " ");
  const isError = problems.some((problem) => problem.code === code && problem.severity === "error");
  return {
    id: code,
    shortDescription: { text: title },
    fullDescription: { text: `${title}. Weaver ${isError ? "refuses" : "accepts"} a project with this problem.` },
    help: { text: `Each result says what to do. Selvedge's docs/problems.md lists the causes of ${code}.` },
    defaultConfiguration: { level: isError ? "error" : "warning" },
  };
}

function resultOf(problem: ReportedProblem, ruleIndex: number, artifactLocation: ArtifactLocation): Result {
  // SARIF can say how to edit a file, but not how to move one.
  const fixes = problem.fixes.flatMap((fix): Fix[] => {
    if (fix.kind !== "edit") return [];
    const replacements = fix.edits.map((edit) => ({
      deletedRegion: regionOf(edit),
      insertedContent: { text: edit.insert },
    }));
    return [{ description: { text: fix.title }, artifactChanges: [{ artifactLocation, replacements }] }];
  });
  return {
    ruleId: problem.code,
    ruleIndex,
    level: problem.severity,
    message: { text: problem.message },
    locations: [{ physicalLocation: { artifactLocation, region: regionOf(problem) } }],
    ...(fixes.length > 0 && { fixes }),
  };
}

function regionOf({ line, column, endLine, endColumn }: Range): Region {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
