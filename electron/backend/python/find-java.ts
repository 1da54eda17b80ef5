import { join } from "node:path";
import type { MissingProgram } from "../../../shared/api/python.ts";
import { isInProject } from "../outside-project.ts";
import { missingProgram } from "./advice.ts";
import { findPrograms, pathOf, type Machine } from "./machine.ts";
import { probe } from "./run-program.ts";
import { JAVA_MAJORS, misfitOf } from "./versions.ts";

/** A Java that Spark runs on. */
export interface Java {
  readonly home: string;
  readonly major: number;
}

/** The first that fits, by JAVA_HOME, the PATH and then the usual places. */
export async function findJava(machine: Machine): Promise<Java | MissingProgram> {
  const { variables, usual } = machine;
  const named = variables.JAVA_HOME ? [join(variables.JAVA_HOME, "bin")] : [];
  let found: string | null = null;
  for (const program of await findPrograms(machine, [...named, ...pathOf(variables), ...usual.java], /^java$/i)) {
    const java = await inspectJava(program, machine);
    if (!java) continue;
    const misfit = misfitOf(java.major, JAVA_MAJORS);
    if (misfit === null) return java;
    found ??= `Java ${java.major} at ${java.home} is ${misfit}`;
  }
  return missingProgram("Java", found);
}

async function inspectJava(program: string, { root, variables }: Machine): Promise<Java | null> {
  const settings = (await probe(program, ["-XshowSettings:properties", "-version"], variables)).join("\n");
  const home = /^\s*java\.home = (.+)$/m.exec(settings)?.[1];
  const major = /^\s*java\.specification\.version = (?:1\.)?(\d+)/m.exec(settings)?.[1];
  if (home === undefined || major === undefined || (await isInProject(root, home))) return null;
  return { home, major: Number(major) };
}
