import type { MissingProgram, SparkReadiness } from "../../../shared/api/python.ts";
import { findJava, type Java } from "./find-java.ts";
import { findNamedPython, findPython, hasSpark, type Python } from "./find-python.ts";
import type { Machine } from "./machine.ts";
import { findPrivatePython } from "./private-environment.ts";
import { SPARK_VERSION } from "./versions.ts";

/** What a machine has for a local Spark. Where it is `installable`, `python` is the one to set it up with. */
export type SparkSurvey =
  | { readonly kind: "ready" | "installable"; readonly python: Python; readonly java: Java }
  | Extract<SparkReadiness, { kind: "lacking" }>;

/** Looks afresh, so that what the user has just installed is found. */
export async function findSpark(machine: Machine): Promise<SparkSurvey> {
  const [python, java] = await Promise.all([choosePython(machine), findJava(machine)]);
  if ("advice" in python) return { kind: "lacking", missing: "advice" in java ? [python, java] : [python] };
  if ("advice" in java) return { kind: "lacking", missing: [java] };
  return { kind: hasSpark(python) ? "ready" : "installable", python, java };
}

/** What the window is told. */
export function readinessOf(survey: SparkSurvey): SparkReadiness {
  if (survey.kind === "lacking") return survey;
  const installed = survey.kind === "ready" ? survey.python.sparkVersion : null;
  return { kind: survey.kind, sparkVersion: installed ?? SPARK_VERSION };
}

async function choosePython(machine: Machine): Promise<Python | MissingProgram> {
  const named = machine.variables.SELVEDGE_PYTHON;
  if (named) return findNamedPython(named, machine);
  return (await findPrivatePython(machine)) ?? findPython(machine);
}
