import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { _electron as electron, expect, test } from "@playwright/test";

const REPOSITORY = join(import.meta.dirname, "../..");

/** Reads what the `electron` package records, since importing it would start a download. */
function installedBinary(): string | undefined {
  const record = join(REPOSITORY, "node_modules/electron/path.txt");
  if (!existsSync(record)) return undefined;
  const binary = join(record, "../dist", readFileSync(record, "utf8").trim());
  return existsSync(binary) ? binary : undefined;
}

const executablePath = installedBinary();

test.skip(process.env.SELVEDGE_HOST === "browser", "SELVEDGE_HOST is browser.");
test.skip(executablePath === undefined, "Electron's binary is not installed.");

test("the sandboxed window opens the example, runs an engine and outlives its backend", async () => {
  const home = mkdtempSync(join(tmpdir(), "selvedge-electron-"));
  const app = await electron.launch({
    executablePath,
    args: [REPOSITORY],
    env: { ...process.env, SELVEDGE_HOME: home },
  });
  const processId = (name: string) =>
    app.evaluate(({ app: main }, wanted) => main.getAppMetrics().find((metric) => metric.name === wanted)?.pid, name);
  try {
    const page = await app.firstWindow();
    await page.getByText("Try the example").click();
    await page.getByText("HasDestination").first().click();
    await expect(page.getByText(/\d+ violations?/).first()).toBeVisible();
    expect(await processId("Selvedge Engine")).toBeDefined();

    expect(await page.evaluate("[typeof require, typeof process]")).toEqual(["undefined", "undefined"]);
    expect(await page.evaluate("window.open('about:blank')")).toBeNull();
    expect(await page.evaluate("Notification.requestPermission()")).toBe("denied");

    const first = (await processId("Selvedge Backend"))!;
    process.kill(first, "SIGKILL");
    await expect.poll(async () => (await processId("Selvedge Backend")) ?? first).not.toBe(first);
  } finally {
    await app.close();
    rmSync(home, { recursive: true, force: true });
  }
});
