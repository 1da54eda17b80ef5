import { chmodSync, existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { missingProgram } from "../../../../electron/backend/python/advice.ts";
import { findSpark } from "../../../../electron/backend/python/find-spark.ts";
import { describeMachine, WINDOWS } from "../../../../electron/backend/python/machine.ts";
import { createSparkAccess } from "../../../../electron/backend/python/spark-access.ts";
import { setTrusted } from "../../../../electron/backend/trust.ts";
import { NO_SPARK, UNTRUSTED } from "../../../../shared/api/python.ts";
import { projectOnDisk, scratchFolder, writeFiles } from "../../../support/project-on-disk.ts";
import { describeWithSpark, PYTHON } from "../../../support/python.ts";

/** A folder of shell scripts, which stand for the versions that this machine does not have. */
function programs(scripts: Record<string, string>, folder = scratchFolder()): string {
  for (const [name, script] of Object.entries(scripts)) {
    writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, name), 0o755);
  }
  return folder;
}

const python = (minor: number, hasVenv = true, sparkVersion: string | null = null): string =>
  `echo '${JSON.stringify({ program: "/python", minor, hasVenv, sparkVersion })}'`;
const java = (version: string): string =>
  `echo '  java.home = /jdk${version}' >&2; echo '  java.specification.version = ${version}' >&2`;

async function survey(variables: NodeJS.ProcessEnv, root: string | null = null, usualJava: string[] = []) {
  const machine = await describeMachine(scratchFolder(), root, variables);
  return findSpark({ ...machine, usual: { python: [], java: usualJava } });
}

test.skipIf(WINDOWS).each([
  [{ java: java("21") }, [/Python 3.11 to 3.14, and none was found/]],
  [{ python3: python(12), java: "exit 1" }, [/Java 17 or 21, and none was found/]],
  [{ python3: python(9), java: java("1.8") }, [/3.9 at \/python is too old/, /Java 8 at \/jdk1.8 is too old/]],
  [{ python3: python(15), java: java("25") }, [/3.15 at \/python is too new/, /Java 25 at \/jdk25 is too new/]],
  [{ python: python(9), python3: python(12, false), java: java("17") }, [/3.12 at \/python lacks the venv module/]],
])("what is lacking is named: %#", async (scripts, advice) => {
  expect(await survey({ PATH: programs(scripts) })).toMatchObject({
    kind: "lacking",
    missing: advice.map((pattern) => ({ advice: expect.stringMatching(pattern) })),
  });
});

test.skipIf(WINDOWS).each([
  ["4.1.0", { kind: "ready", python: { minor: 11 } }],
  ["3.5.1", { kind: "installable", python: { minor: 13 } }],
])("a later Python on the PATH with pyspark %s", async (version, expected) => {
  const folders = [
    programs({ python3: python(13), java: java("17") }),
    programs({ python3: python(11, true, version) }),
  ];
  expect(await survey({ PATH: folders.join(delimiter) })).toMatchObject(expected);
});

test.skipIf(WINDOWS)("JAVA_HOME comes first, and one that does not fit gives way to the usual places", async () => {
  const PATH = programs({ python3: python(12), java: java("11") });
  const jvms = programs({ "a/bin/java": java("17"), "b/bin/java": java("21"), "c/bin/java": java("25") });
  const usual = [join(jvms, "*/bin")];
  expect(await survey({ PATH, JAVA_HOME: join(jvms, "a") }, null, usual)).toMatchObject({ java: { home: "/jdk17" } });
  expect(await survey({ PATH, JAVA_HOME: join(jvms, "c") }, null, usual)).toMatchObject({ java: { home: "/jdk21" } });
});

test.skipIf(WINDOWS)("no program of the project's is run, wherever it is named", async () => {
  const root = projectOnDisk();
  const mark = `: > "${root}/ran"`;
  const bin = programs({ python3: mark, java: mark }, join(root, "bin"));
  expect(await survey({ PATH: bin, JAVA_HOME: root }, root)).toMatchObject({ missing: { length: 2 } });
  expect(await survey({ SELVEDGE_PYTHON: join(bin, "python3") }, root)).toMatchObject({
    missing: [{ advice: expect.stringContaining("outside the project") }, {}],
  });
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test.skipIf(WINDOWS).each([
  [python(12), /has no pyspark\. Install pyspark==4.1.2 in it/],
  [python(12, true, "3.5.1"), /has pyspark 3.5.1/],
  [python(10, true, "4.1.2"), /is too old\. Name another/],
  ["exit 3", /does not start/],
])("SELVEDGE_PYTHON is never passed over: %#", async (script, advice) => {
  const PATH = programs({ python3: python(12, true, "4.1.2"), "python3.12": script, java: java("17") });
  expect(await survey({ PATH, SELVEDGE_PYTHON: "python3.12" })).toMatchObject({
    missing: [{ advice: expect.stringMatching(advice) }],
  });
});

test.each([
  ["win32", "winget install"],
  ["darwin", "brew install"],
  ["linux", "apt install"],
] as const)("the advice on %s is for that system", (platform, command) => {
  expect(missingProgram("Java", null, platform).advice).toContain(command);
});

describeWithSpark("access to the real Spark", () => {
  test("needs trust for every job, and hands on nothing that leads into the project", async () => {
    const scope = { dataFolder: scratchFolder(), root: projectOnDisk({ "json.py": "raise SystemExit(1)" }) };
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("PATH", [scope.root, ".", dirname(PYTHON), process.env.PATH].join(delimiter));
    vi.stubEnv("PYTHONPATH", scope.root);
    vi.stubEnv("SPARK_HOME", scope.root);
    const access = createSparkAccess(scope);
    await expect(access()).rejects.toMatchObject({ code: UNTRUSTED });

    await setTrusted(scope, true);
    vi.stubEnv("SELVEDGE_PYTHON", join(scope.dataFolder, "gone"));
    await expect(access()).rejects.toMatchObject({ code: NO_SPARK });
    vi.stubEnv("SELVEDGE_PYTHON", PYTHON);
    const launch = await access();
    expect(launch).toMatchObject({ python: PYTHON, environment: { JAVA_HOME: expect.any(String) } });
    expect(Object.values(launch.environment).filter((value) => value.includes(scope.root))).toEqual([]);

    await setTrusted(scope, false);
    await expect(access()).rejects.toMatchObject({ code: UNTRUSTED });
  });
});
