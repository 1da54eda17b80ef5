import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Browser } from "@playwright/test";
import { TYPING_PAUSE_MILLISECONDS } from "../../renderer/preview/typing-pause.ts";
import { Window } from "../e2e/window.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { serve } from "../support/served.ts";
import { keyToPaint } from "./page-timing.ts";
import { medianOf, residentMegabytes, scratchFolder, type Figure } from "./measure.ts";

const ROOT = join(import.meta.dirname, "../..");
const EXAMPLE = join(ROOT, "resources/example");
const SAMPLE = join(EXAMPLE, "selvedge/samples/Lakehouse/Landing/Parcel.Booking.csv");

const BARE_DUCKDB = `
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  const connection = await instance.connect();
  await connection.runAndReadAll("select * from read_csv($1) where destination is null", [process.argv[1]]);
  console.log(process.memoryUsage.rss());`;

/** The least that any tool could do: start Node, load DuckDB and run one query on the same sample. */
async function bareDuckDb(): Promise<{ milliseconds: number; megabytes: number }> {
  const start = performance.now();
  const child = spawn(process.execPath, ["--input-type=module", "-e", BARE_DUCKDB, SAMPLE], { cwd: ROOT });
  const [printed] = await once(child.stdout, "data");
  return { milliseconds: performance.now() - start, megabytes: Number(printed) / 2 ** 20 };
}

/** From starting the process, with an empty cache, to violating rows on screen. The browser is already running. */
async function launch(browser: Browser) {
  const [home, project] = [scratchFolder(), scratchFolder()];
  cpSync(EXAMPLE, project, { recursive: true });
  const window = new Window(await browser.newPage());
  const start = performance.now();
  const served = await serve(home, [project]);
  await window.page.goto(served.url, { waitUntil: "commit" });
  await window.page.waitForFunction(() => {
    document.querySelector<HTMLElement>('[role=tree] [title="Parcel.HasDestination"]')?.click();
    return document.querySelector("[role=gridcell]");
  });
  const milliseconds = performance.now() - start;
  return { window, milliseconds, pid: served.pid, close: () => window.page.close().then(() => served.stop()) };
}

const checkOf = (query: string): string =>
  `/*\nAssumption ID: Parcel.HasDestination\nDescription: Timed.\n*/\n${query}`;

export async function* windowBenchmark(): AsyncGenerator<Figure> {
  const browser = await chromium.launch(CHROMIUM);
  const bare = "Node, DuckDB and one query";
  yield {
    measure: "Launch to the first preview",
    unit: "ms",
    value: await medianOf(5, () =>
      launch(browser).then(async ({ milliseconds, close }) => (await close(), milliseconds)),
    ),
    baseline: bare,
    baselineValue: await medianOf(5, async () => (await bareDuckDb()).milliseconds),
  };

  const { window, pid, close } = await launch(browser);
  const toggleDigit = (selector: string) => (index: number) =>
    keyToPaint(window.page, index % 2 ? "Backspace" : "0", selector);
  await window.replaceText(
    checkOf("select [ParcelId], [Sender], [Weight kg] from [Parcel].[Parcel] where [Weight kg] > 2"),
  );
  await window.page.waitForTimeout(1000);
  const toRows = await medianOf(40, toggleDigit(".result-verdict"));
  const idleEcho = await medianOf(20, (index) =>
    window.page.waitForTimeout(400).then(() => toggleDigit(".cm-content")(index)),
  );
  yield {
    measure: `Last keystroke to new rows, less the ${TYPING_PAUSE_MILLISECONDS} ms pause`,
    unit: "ms",
    value: toRows - TYPING_PAUSE_MILLISECONDS,
    baseline: "Keystroke to its character",
    baselineValue: idleEcho,
  };
  yield {
    measure: "Backend and engine, resident after those previews",
    unit: "MB",
    value: residentMegabytes(pid),
    baseline: bare,
    baselineValue: (await bareDuckDb()).megabytes,
  };

  const tables = ["a", "b", "c", "d"].map((alias) => `[Parcel].[Parcel] ${alias}`).join(", ");
  await window.replaceText(
    checkOf(`select max(a.DepotId * b.DepotId + c.DepotId * d.DepotId) as n from ${tables} where 9 > 0`),
  );
  yield {
    measure: "Keystroke to its character, under a runaway query",
    unit: "ms",
    value: await medianOf(20, (index) =>
      window
        .button("Stop")
        .waitFor()
        .then(() => window.page.waitForTimeout(400))
        .then(() => toggleDigit(".cm-content")(index)),
    ),
    baseline: "The same with no query running",
    baselineValue: idleEcho,
  };
  await close();
  await browser.close();
}
