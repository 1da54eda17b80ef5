import { expect, onTestFinished, test, vi } from "vitest";
import { createProgressLine } from "../../../../electron/cli/output/progress-line.ts";

const ERASE = "\r\u001B[K";

test.each([
  [true, [`${ERASE}Reading a\\u001b 50%`, ERASE]],
  [false, []],
])("where isTTY is %s, progress is %j", (isTTY, expected) => {
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => void vi.unstubAllEnvs());
  const written: string[] = [];
  const line = createProgressLine({ isTTY, columns: 20, write: (text) => written.push(text) });
  for (const fraction of [0.5, 0.501]) line.show({ label: "Reading a\u001B[2J long name", fraction });
  line.close();
  line.show({ label: "Late", fraction: null });
  expect(written).toEqual(expected);
});

test("a program's output reaches a pipe too, as text", () => {
  const written: string[] = [];
  const line = createProgressLine({ write: (text) => written.push(text) });
  line.show({ label: "Building", fraction: null, output: "one\ntwo\u0007\n" });
  expect(written).toEqual(["one\ntwo\\u0007\n"]);
});
