import { NO_SPARK } from "../../../shared/api/python.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { requireTrust, type TrustScope } from "../trust.ts";
import { findSpark } from "./find-spark.ts";
import { describeMachine, exists } from "./machine.ts";

/** The program to start for the local Spark: a Python that has `pyspark`, and the variables that it needs. */
export interface SparkLaunch {
  readonly python: string;
  /** The whole environment, with JAVA_HOME, and with nothing that points at the project or at another Spark. */
  readonly environment: Readonly<Record<string, string>>;
}

/** Asked before each job. It refuses as `UNTRUSTED` or `NO_SPARK`, with the way out. */
export type SparkAccess = () => Promise<SparkLaunch>;

/** Trust is read for every job, so that revoking it holds at once. The programs are looked for until found. */
export function createSparkAccess(scope: TrustScope): SparkAccess {
  let launch: SparkLaunch | null = null;
  return async () => {
    await requireTrust(scope, "Running on the local Spark");
    if (!launch || !(await exists(launch.python))) launch = await findLaunch(scope);
    return launch;
  };
}

async function findLaunch({ dataFolder, root }: TrustScope): Promise<SparkLaunch> {
  const machine = await describeMachine(dataFolder, root);
  const survey = await findSpark(machine);
  if (survey.kind === "lacking") throw new Refusal(NO_SPARK, survey.missing.map(({ advice }) => advice).join("\n"));
  if (survey.kind === "installable") {
    throw new Refusal(
      NO_SPARK,
      'The local Spark is not set up. Set it up in the window, or run "selvedge spark setup".',
    );
  }
  const python = survey.python.program;
  const own = { JAVA_HOME: survey.java.home, PYSPARK_PYTHON: python, SPARK_LOCAL_IP: "127.0.0.1", PYTHONUTF8: "1" };
  return { python, environment: { ...machine.variables, ...own } };
}
