/** The Spark that a set-up installs. Another patch release of it, already installed, serves too. */
export const SPARK_VERSION = "4.1.2";

/** What a set-up installs. `toPandas` needs pandas, and pandas UDFs need pyarrow, which Windows on Arm lacks. */
export const PACKAGES = [`pyspark==${SPARK_VERSION}`, "pandas==2.3.3", "pyarrow==22.0.0; platform_machine != 'ARM64'"];

/** Of Python 3. Weaver needs the oldest, and that Spark supports none after the newest. */
export const PYTHON_MINORS = { oldest: 11, newest: 14 } as const;

/** That Spark supports these two and runs on those between. */
export const JAVA_MAJORS = { oldest: 17, newest: 21 } as const;

/** Such as `4.1`. */
export function seriesOf(version: string): string {
  return version.split(".").slice(0, 2).join(".");
}

/** Null where the version is within the range. */
export function misfitOf(version: number, range: { oldest: number; newest: number }): "too old" | "too new" | null {
  if (version < range.oldest) return "too old";
  return version > range.newest ? "too new" : null;
}
