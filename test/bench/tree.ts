import { chromium, type Browser } from "@playwright/test";
import { Window } from "../e2e/window.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { writeEstate } from "../support/estate.ts";
import { serve } from "../support/served.ts";
import { medianOf, scratchFolder, type Figure } from "./measure.ts";
import { keyToPaint, slowScrollFrame } from "./page-timing.ts";

async function measure(browser: Browser, documents: number) {
  const project = scratchFolder();
  writeEstate(project, documents);
  const served = await serve(scratchFolder(), [project]);
  const window = new Window(await browser.newPage());
  const { page } = window;
  await page.goto(served.url);
  await window.tree.waitFor({ timeout: 300_000 });
  const scroll = await slowScrollFrame(page, "[role=tree]");

  const everyOtherKey = (key: string, selector: string) =>
    medianOf(20, (index) =>
      page.waitForTimeout(400).then(() => keyToPaint(page, index % 2 ? "Backspace" : key, selector)),
    );
  await page.getByRole("searchbox", { name: "Filter" }).fill("rule");
  await window.tree.evaluate((tree) => tree.scrollTo(0, 0));
  const filter = await everyOtherKey("1", "[role=tree]");

  await window.treeRow("Sales.Rule0").first().click();
  await window.replaceText(
    "/*\nAssumption ID: Sales.Rule0\nDescription: Timed.\n*/\nselect 1 as a from Sales.Fact0 where 1 = 0",
  );
  await page.getByRole("tab", { name: "Problems 1" }).waitFor();
  const problem = await everyOtherKey(";", '[aria-label="Result and problems"]');
  await page.close();
  await served.stop();
  return { scroll, filter, problem };
}

export async function* treeBenchmark(): AsyncGenerator<Figure> {
  const browser = await chromium.launch(CHROMIUM);
  const [small, large] = [await measure(browser, 500), await measure(browser, 50_000)];
  await browser.close();
  for (const [key, name] of [
    ["scroll", "A slow frame (95th percentile) of scrolling the tree"],
    ["filter", "Keystroke to the filtered tree"],
    ["problem", "Keystroke to its problem"],
  ] as const) {
    yield {
      measure: `${name}, at 50,000 documents`,
      unit: "ms",
      value: large[key],
      baseline: "At 500",
      baselineValue: small[key],
    };
  }
}
