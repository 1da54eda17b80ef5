import { z } from "zod";
import type { MissingProgram } from "../../../shared/api/python.ts";
import { isInProject } from "../outside-project.ts";
import { missingProgram } from "./advice.ts";
import { findPrograms, outsideProject, pathOf, WINDOWS, type Machine } from "./machine.ts";
import { probe } from "./run-program.ts";
import { misfitOf, PYTHON_MINORS, seriesOf, SPARK_VERSION } from "./versions.ts";

const PYTHON = z.object({
  program: z.string(),
  minor: z.number(),
  hasVenv: z.boolean(),
  sparkVersion: z.string().nullable(),
});

/** A Python 3, as it describes itself. */
export type Python = z.infer<typeof PYTHON>;

/** Finds pyspark without importing it, which takes seconds. A shim has no say in `sys.executable`. */
const DESCRIBE_SELF = `
import json, sys
from importlib.util import find_spec
try:
    from importlib.metadata import version
    spark = version("pyspark") if find_spec("pyspark") and find_spec("py4j") else None
except ImportError:
    spark = None
venv = bool(find_spec("venv") and find_spec("ensurepip"))
print(json.dumps({"program": sys.executable, "minor": sys.version_info[1], "hasVenv": venv, "sparkVersion": spark}))
`;

/** Null where the program is not a working Python 3. */
export async function inspectPython(program: string, { root, variables }: Machine): Promise<Python | null> {
  const answer = (await probe(program, ["-c", DESCRIBE_SELF], variables)).find((line) => line.startsWith('{"program"'));
  const python = PYTHON.safeParse(JSON.parse(answer ?? "null")).data;
  return python && !(await isInProject(root, python.program)) ? python : null;
}

/** Whether the local Spark can run on it as it is. */
export function hasSpark({ minor, sparkVersion }: Python): boolean {
  return misfitOf(minor, PYTHON_MINORS) === null && seriesOf(sparkVersion ?? "") === seriesOf(SPARK_VERSION);
}

/** A Python that has Spark, or else one that can make an environment for it. */
export async function findPython(machine: Machine): Promise<Python | MissingProgram> {
  const inspected = await Promise.all((await listPythons(machine)).map((program) => inspectPython(program, machine)));
  const pythons = inspected.filter((python) => python !== null);
  const fitting = pythons.filter(({ minor }) => misfitOf(minor, PYTHON_MINORS) === null);
  const usable = fitting.find(hasSpark) ?? fitting.find(({ hasVenv }) => hasVenv);
  const nearest = fitting[0] ?? pythons[0];
  return usable ?? missingProgram("Python", nearest ? faultOf(nearest, "lacks the venv module") : null);
}

/** The Python that SELVEDGE_PYTHON names, by its path or as a command. Nothing is ever installed in it. */
export async function findNamedPython(named: string, machine: Machine): Promise<Python | MissingProgram> {
  const unusable = (fault: string, remedy = "Name another"): MissingProgram => ({
    name: "Python",
    advice: `SELVEDGE_PYTHON is ${named}, and ${fault}. ${remedy}, or unset it to let Selvedge set up its own.`,
  });
  const isCommand = /^python[\d.]*$/.test(named);
  const [program] = isCommand
    ? await findPrograms(machine, pathOf(machine.variables), new RegExp(`^${named.replaceAll(".", "\\.")}$`))
    : await outsideProject(machine.root, [named]);
  if (program === undefined) return unusable("that is not the full path of a program outside the project");
  const python = await inspectPython(program, machine);
  if (!python) return unusable("that does not start as Python 3");
  if (hasSpark(python)) return python;
  const lack = python.sparkVersion === null ? "has no pyspark" : `has pyspark ${python.sparkVersion}`;
  const remedy = misfitOf(python.minor, PYTHON_MINORS) ? undefined : `Install pyspark==${SPARK_VERSION} in it`;
  return unusable(faultOf(python, lack), remedy);
}

function faultOf({ minor, program }: Python, otherwise: string): string {
  const misfit = misfitOf(minor, PYTHON_MINORS);
  return `Python 3.${minor} at ${program} ${misfit === null ? otherwise : `is ${misfit}`}`;
}

async function listPythons(machine: Machine): Promise<string[]> {
  const folders = [...pathOf(machine.variables), ...machine.usual.python];
  const programs = await findPrograms(machine, folders, /^python(?:3(?:\.\d+)?)?$/i);
  if (WINDOWS) return [...new Set([...programs, ...(await listRegistered(machine, folders))])];
  // Apple's is too old, or else a stub that opens a dialog about Xcode.
  return programs.filter((program) => process.platform !== "darwin" || !program.startsWith("/usr/bin/"));
}

/** Those that Windows' `py` launcher knows. */
async function listRegistered(machine: Machine, folders: readonly string[]): Promise<string[]> {
  const [launcher] = await findPrograms(machine, folders, /^py$/i);
  const lines = launcher === undefined ? [] : await probe(launcher, ["-0p"], machine.variables);
  const programs = lines.flatMap((line) => /[a-z]:\\.*\.exe/i.exec(line) ?? []);
  return outsideProject(machine.root, programs);
}
