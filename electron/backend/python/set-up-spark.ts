import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Refusal } from "../../../shared/refusal.ts";
import { requireDataOutside } from "../outside-project.ts";
import type { Work } from "../work.ts";
import { findSpark, type SparkSurvey } from "./find-spark.ts";
import type { Machine, Variables } from "./machine.ts";
import { explainFailure, followPip } from "./pip-output.ts";
import { discard, makePrivateEnvironment, pythonIn } from "./private-environment.ts";
import { runProgram, type Ending } from "./run-program.ts";
import { PACKAGES } from "./versions.ts";

/** `--no-user` overrules a user's pip configuration. A cache would keep a second copy of Spark for good. */
const PIP_INSTALL = "-I -X utf8 -u -m pip install --no-input --no-user --no-cache-dir --disable-pip-version-check";

/** The first pip that can report a download's bytes. */
const PIP_WITH_PROGRESS = "pip>=24.1";

type RunPython = (python: string, args: readonly string[], onLine?: (line: string) => void) => Promise<Ending>;

/** Installs Spark in the private environment, unless it is ready or cannot be. A failure or a cancel leaves nothing. */
export async function setUpSpark(machine: Machine, work: Work): Promise<SparkSurvey> {
  work.report({ label: "Looking for Python and Java", fraction: null });
  const before = await findSpark(machine);
  if (before.kind !== "installable") return before;
  await requireDataOutside(machine, "set up Spark");
  await makePrivateEnvironment(machine, (folder) => install(before.python.program, folder, machine.variables, work));
  return findSpark(machine);
}

async function install(basePython: string, folder: string, inherited: Variables, work: Work): Promise<void> {
  // A stopped pip leaves its downloads behind.
  const scratch = await mkdtemp(join(tmpdir(), "selvedge-"));
  const variables = { ...inherited, TMPDIR: scratch };
  const run: RunPython = async (python, args, onLine = () => {}) => {
    const ending = await runProgram(python, args, { variables, signal: work.signal, onLine });
    work.signal.throwIfAborted();
    return ending;
  };
  try {
    work.report({ label: "Making a Python environment", fraction: null });
    requireSuccess(await run(basePython, ["-I", "-m", "venv", folder]));
    await installPackages(pythonIn(folder), run, work);
    work.report({ label: "Checking the installation", fraction: null });
    requireSuccess(await run(pythonIn(folder), ["-I", "-c", "import pyspark, pandas"]));
  } finally {
    await discard(scratch);
  }
}

async function installPackages(python: string, run: RunPython, { report }: Work): Promise<void> {
  const pip = PIP_INSTALL.split(" ");
  report({ label: "Updating pip", fraction: null });
  const { ok: hasProgress } = await run(python, [...pip, "--retries=0", PIP_WITH_PROGRESS]);
  const options = [`--progress-bar=${hasProgress ? "raw" : "off"}`, "--only-binary=pandas,pyarrow,numpy"];
  requireSuccess(await run(python, [...pip, ...options, ...PACKAGES], followPip(report)));
}

function requireSuccess({ ok, lines }: Ending): void {
  if (!ok) throw new Refusal("spark-setup-failed", `Cannot set up Spark: ${explainFailure(lines)}`);
}
