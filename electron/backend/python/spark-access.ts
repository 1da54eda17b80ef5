/** The program to start for the local Spark: a Python that has `pyspark`, and the variables that it needs. */
export interface SparkLaunch {
  readonly python: string;
  /** The whole environment, with JAVA_HOME where it had to be found. */
  readonly environment: Readonly<Record<string, string>>;
}

/** Asked before each job. It refuses as `UNTRUSTED` or `NO_SPARK`, with the way out. */
export type SparkAccess = () => Promise<SparkLaunch>;

export interface AccessOptions {
  readonly dataFolder: string;
  /** The project's real path. */
  readonly root: string;
  /** `--trust`, which holds for one command. */
  readonly trust?: boolean | undefined;
}

export function createSparkAccess(_options: AccessOptions): SparkAccess {
  return () => Promise.reject(new Error("Not written yet"));
}
