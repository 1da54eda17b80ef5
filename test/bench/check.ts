import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { loadProject, refreshProject } from "../../electron/backend/project/load-project.ts";
import { writeEstate } from "../support/estate.ts";
import { weaverCheck } from "../support/python.ts";
import { medianOf, scratchFolder, timed, type Figure } from "./measure.ts";

const SELVEDGE = join(import.meta.dirname, "../../out/main/selvedge.js");
const REPORT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const [SMALL, LARGE] = [5000, 50_000];

/** Each edit changes what its document means. The Table is the one on which all others in its item depend. */
const EDITS = [
  { kind: "an Assumption", path: "Warehouse/Domain0/assumptions/Sales.Rule1.sql", from: "Fact1\n", to: "Fact2\n" },
  { kind: "a Table", path: "Warehouse/Domain0/Sales.Fact0.sql", from: "Amount: decimal(18,2)", to: "Amount: float" },
];

function estateOf(documents: number): string {
  const folder = scratchFolder();
  writeEstate(folder, documents);
  return folder;
}

/** Runs the built command, and gives its standard error. A run that did not pass every document is no measurement. */
async function runCheck(folder: string, documents: number, ...nodeOptions: string[]): Promise<string> {
  const words = [...nodeOptions, SELVEDGE, "check", "--project", folder];
  const env = { ...process.env, NODE_DISABLE_COMPILE_CACHE: "1" };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { env });
  if (!stdout.includes(`${documents.toLocaleString("en")} documents: no problems`)) throw new Error(stdout);
  return stderr;
}

async function runWeaver(folder: string): Promise<void> {
  const verdict = await weaverCheck(folder);
  if (!verdict.ok) throw new Error(verdict.message);
}

/** Both sides are timed in this warm process, so the full check is not charged for starting Node. */
async function* recheckFigures(folder: string, documents: number): AsyncGenerator<Figure> {
  let project = await loadProject(folder);
  const fullCheck = await medianOf(3, () => timed(() => loadProject(folder)));
  for (const { kind, path, from, to } of EDITS) {
    const original = readFileSync(join(folder, path), "utf8");
    const edited = original.replace(from, to);
    const value = await medianOf(20, async (run) => {
      const text = run % 2 === 0 ? edited : original;
      writeFileSync(join(folder, path), text);
      const before = project.documentAt(path)?.text;
      const milliseconds = await timed(async () => {
        project = await refreshProject(project, folder, [path]);
        return project.problems;
      });
      if (before === text || project.documentAt(path)?.text !== text) throw new Error(`${path} did not change.`);
      return milliseconds;
    });
    const measure = `Re-check after editing ${kind}, ${documents.toLocaleString("en")} documents`;
    yield { measure, unit: "ms", value, baseline: "The full check", baselineValue: fullCheck, target: 1 / 50 };
  }
}

/** `selvedge check` as a whole process with no cache: against Weaver, at ten times the size, and after one edit. */
export async function* checkBenchmark(): AsyncGenerator<Figure> {
  const small = estateOf(SMALL);
  const smallTime = await medianOf(5, () => timed(() => runCheck(small, SMALL)));
  yield {
    measure: "Check 5,000 documents",
    unit: "ms",
    value: smallTime,
    baseline: "`weaver check`",
    baselineValue: await timed(() => runWeaver(small)),
    target: 1 / 40,
  };

  const large = estateOf(LARGE);
  yield {
    measure: "Check 50,000 documents",
    unit: "ms",
    value: await medianOf(3, () => timed(() => runCheck(large, LARGE))),
    baseline: "5,000 documents",
    baselineValue: smallTime,
    target: 8,
  };
  yield {
    measure: "Peak memory, 50,000 documents",
    unit: "MB",
    value: Number(await runCheck(large, LARGE, "--import", REPORT_PEAK_MEMORY)) / 1024,
    baseline: "1 GB",
    baselineValue: 1024,
    target: 1,
  };

  yield* recheckFigures(small, SMALL);
  yield* recheckFigures(large, LARGE);
}
