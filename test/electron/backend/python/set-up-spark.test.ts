import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findSpark } from "../../../../electron/backend/python/find-spark.ts";
import { describeMachine, type Machine } from "../../../../electron/backend/python/machine.ts";
import { explainFailure, followPip } from "../../../../electron/backend/python/pip-output.ts";
import { setUpSpark } from "../../../../electron/backend/python/set-up-spark.ts";
import { PACKAGES } from "../../../../electron/backend/python/versions.ts";
import { UNWATCHED } from "../../../../electron/backend/work.ts";
import type { Progress } from "../../../../shared/api/progress.ts";
import { scratchFolder } from "../../../support/project-on-disk.ts";
import { describeWithSpark, PYTHON, runPython } from "../../../support/python.ts";

const PATIENT = { timeout: 240_000 };

/** Its only Python has no packages, and its pip knows only the given ones, which are empty. */
async function machineWith(packages: readonly string[]): Promise<Machine> {
  const [wheels, bare] = [scratchFolder(), scratchFolder()];
  await runPython(join(import.meta.dirname, "write-wheels.py"), [wheels, ...packages]);
  execFileSync(PYTHON, ["-m", "venv", "--without-pip", bare]);
  const pip = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels, PIP_CONFIG_FILE: devNull };
  const machine = await describeMachine(scratchFolder(), null, { ...process.env, ...pip, SELVEDGE_PYTHON: "" });
  const usual = {
    python: [join(bare, process.platform === "win32" ? "Scripts" : "bin")],
    java: [...(process.env.PATH ?? "").split(delimiter), ...machine.usual.java],
  };
  return { ...machine, variables: { ...machine.variables, PATH: "" }, usual };
}

const leftIn = ({ dataFolder }: Machine): string[] => readdirSync(join(dataFolder, "python")).toSorted();

describeWithSpark("setting up, with a real venv and pip", () => {
  test("two at once leave one environment, which is ready for as long as it works", PATIENT, async () => {
    const machine = await machineWith([...PACKAGES, "py4j==1"]);
    const abandoned = join(machine.dataFolder, "python", "env-abandoned");
    mkdirSync(abandoned, { recursive: true });
    utimesSync(abandoned, 0, 0);
    const labels: string[] = [];
    const work = { ...UNWATCHED, report: ({ label }: Progress) => void labels.push(label) };

    const both = await Promise.all([setUpSpark(machine, work), setUpSpark(machine, UNWATCHED)]);
    expect(both).toMatchObject([{ kind: "ready" }, { kind: "ready" }]);
    expect(labels).toContain("Installing the packages");
    expect(leftIn(machine)).toEqual(["current.json", expect.stringMatching(/^env-(?!abandoned)/)]);

    const found = await findSpark(machine);
    const program = found.kind === "ready" ? found.python.program : "";
    expect(program).toContain(machine.dataFolder);
    rmSync(dirname(program), { recursive: true });
    expect(await findSpark(machine)).toMatchObject({ kind: "installable" });
  });

  test("a failure of pip's is explained, and leaves nothing", PATIENT, async () => {
    const machine = await machineWith([]);
    await expect(setUpSpark(machine, UNWATCHED)).rejects.toMatchObject({
      code: "spark-setup-failed",
      message: expect.stringMatching(/index lacks a package.*pyspark==4.1.2/s),
    });
    expect(leftIn(machine)).toEqual([]);
  });

  test("a cancel stops the running program, and leaves nothing", PATIENT, async () => {
    const machine = await machineWith([...PACKAGES, "py4j==1"]);
    const controller = new AbortController();
    const report = ({ label }: Progress): void => {
      if (label.startsWith("Making")) setTimeout(() => controller.abort(), 200);
    };
    await expect(setUpSpark(machine, { signal: controller.signal, report })).rejects.toThrow(/abort/);
    expect(leftIn(machine)).toEqual([]);
  });
});

test("pip's bytes become a fraction of the named download", () => {
  const reports: Progress[] = [];
  const follow = followPip((progress) => reports.push(progress));
  for (const line of ["Collecting pyspark==4.1.2", "Progress 100000000 of 400000000", "Progress 5 of 0"]) follow(line);
  expect(reports).toEqual([
    { label: "Downloading pyspark", fraction: null, output: "Collecting pyspark==4.1.2\n" },
    { label: "Downloading pyspark (400 MB)", fraction: 0.25 },
    { label: "Downloading pyspark", fraction: null },
  ]);
});

test.each([
  ["OSError: [Errno 28] No space left on device", "the disk is full"],
  ["SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]'))", "PIP_CERT"],
  ["ProxyError('Cannot connect to proxy.', NewConnectionError())", "the proxy"],
  ["Retrying after connection broken by 'NewConnectionError()'", "could not reach"],
])("%s is explained by its cause, and not by pip's last line", (line, explanation) => {
  expect(explainFailure([line, "ERROR: No matching distribution found"]).split("\n")[0]).toContain(explanation);
});
