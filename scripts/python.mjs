import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, say, Stop, succeeds, TO_STDERR, WINDOWS } from "./commands.mjs";
import { unlessDone } from "./stamp.mjs";

const VENV = join(ROOT, ".tools", "venv");
const VENV_PYTHON = WINDOWS ? join(VENV, "Scripts", "python.exe") : join(VENV, "bin", "python");
const REQUIREMENTS = join(ROOT, "test", "oracle", "requirements.txt");
const CANDIDATES = ["python3", "python", "py", "python3.13", "python3.12", "python3.11"];
const PROBE = '-c "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))"';

class NoPython extends Stop {}

/** @type {Promise<boolean> | undefined} */
let oracles;

/**
 * Makes the virtual environment that holds Weaver and Spark, the tests' oracles, and ruff and mypy. Only CI insists on it.
 * @returns {Promise<boolean>} Whether it is there. Every call shares one attempt.
 */
export function ensureOracles() {
  return (oracles ??= tryOracles());
}

async function tryOracles() {
  try {
    // A virtual environment holds its own path, so it does not survive a move.
    await unlessDone(join(VENV, ".stamp"), `${VENV}\n${readFileSync(REQUIREMENTS, "utf8")}`, installOracles);
    return true;
  } catch (error) {
    if (!(error instanceof NoPython) || process.env.CI) throw error;
    say(`${error.message}\nThe checks that need Python will be SKIPPED.`);
    return false;
  }
}

/**
 * Lints all Python by ruff.toml, and checks the runner's types by mypy.ini.
 * @returns {Promise<number>}
 */
export async function checkPython() {
  if (!(await ensureOracles())) return 0;
  let worst = 0;
  for (const tool of [["ruff", "format", "--check"], ["ruff", "check"], ["mypy"]]) {
    worst = Math.max(worst, await run(VENV_PYTHON, ["-m", ...tool]));
  }
  return worst;
}

async function installOracles() {
  rmSync(VENV, { recursive: true, force: true });
  const python = CANDIDATES.find((name) => succeeds(`${name} ${PROBE}`));
  if (!python)
    throw new NoPython("No Python 3.11 or later with venv is on the PATH (on Debian, install python3-venv).");

  say("Installing Weaver and Spark in .tools/, for the tests.");
  const install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", REQUIREMENTS];
  if (
    (await run(python, ["-m", "venv", VENV], TO_STDERR)) !== 0 ||
    (await run(VENV_PYTHON, install, TO_STDERR)) !== 0
  ) {
    throw new Stop("Python could not install Weaver and Spark. Put right what it reports above, and run this again.");
  }
}
