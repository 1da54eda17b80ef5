import type { Problem, Project } from "../../../shared/project/model.ts";
import { loadProject } from "../../backend/project/load-project.ts";
import { requireProject } from "../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../outcome.ts";
import { counted, printable, styled } from "../output/terminal-text.ts";

/** Lists every problem in the project. */
export async function check(options: CommonOptions): Promise<Outcome> {
  const project = await loadProject(await requireProject(options.project));
  const ok = project.problems.every(({ severity }) => severity !== "error");
  return {
    exitCode: ok ? EXIT.ok : EXIT.failed,
    json: {
      ok,
      documents: project.documents.length,
      problems: project.problems.map(({ severity, code, path, line, column, message }) => {
        return { severity, code, path, line, column, message };
      }),
      assumptions: project.documents
        .filter(({ kind }) => kind === "Assumption")
        .map(({ id, path, dependencies }) => ({ id, path, dependencies })),
    },
    lines: () => [...project.problems.map(problemLine), ...(project.problems.length > 0 ? [""] : []), summary(project)],
  };
}

/** In a compiler's shape, which editors and CI turn into links. */
function problemLine({ severity, code, path, line, column, message }: Problem): string {
  const label = styled(severity === "error" ? "red" : "yellow", severity);
  return `${printable(path)}:${line}:${column}: ${label}: ${printable(message)} ${styled("dim", `[${code}]`)}`;
}

function summary({ documents, problems }: Project): string {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const found =
    problems.length === 0
      ? "no problems"
      : `${counted(errors, "error")}, ${counted(problems.length - errors, "warning")}`;
  const mark = errors === 0 ? styled("green", "✓") : styled("red", "✗");
  return `${mark} Checked ${counted(documents.length, "document")}: ${found}.`;
}
