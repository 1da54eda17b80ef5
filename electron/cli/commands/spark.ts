import { findDataFolder } from "../../backend/data-folder.ts";
import { findSpark, readinessOf, type SparkSurvey } from "../../backend/python/find-spark.ts";
import { describeMachine, type Machine } from "../../backend/python/machine.ts";
import { setUpSpark } from "../../backend/python/set-up-spark.ts";
import { locateProject } from "../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../outcome.ts";
import { printable, styled } from "../output/terminal-text.ts";
import { withWork } from "../with-work.ts";

/** Says whether the local Spark is ready. It needs no project. */
export async function sparkStatus(options: CommonOptions): Promise<Outcome> {
  return outcomeOf(await findSpark(await machineOf(options)));
}

/** Makes the local Spark ready, unless it is. */
export async function sparkSetup(options: CommonOptions): Promise<Outcome> {
  const machine = await machineOf(options);
  return outcomeOf(await withWork((work) => setUpSpark(machine, work)));
}

async function machineOf({ project }: CommonOptions): Promise<Machine> {
  return describeMachine(findDataFolder(), await locateProject(project));
}

function outcomeOf(survey: SparkSurvey): Outcome {
  const readiness = readinessOf(survey);
  const ok = survey.kind === "ready";
  const exitCode = ok ? EXIT.ok : EXIT.notJudged;
  if (survey.kind === "lacking") {
    const lines = survey.missing.map(({ advice }) => `${styled("red", "✗")} ${printable(advice)}`);
    return { exitCode, json: { ok, ...readiness }, lines: () => lines };
  }
  const { python, java } = survey;
  const lines = [
    ok
      ? `${styled("green", "✓")} Spark ${python.sparkVersion} is ready.`
      : `${styled("yellow", "◌")} Spark is not set up. Run "selvedge spark setup".`,
    `  Python 3.${python.minor}: ${printable(python.program)}`,
    `  Java ${java.major}: ${printable(java.home)}`,
  ];
  return { exitCode, json: { ok, ...readiness, python: python.program, javaHome: java.home }, lines: () => lines };
}
