import type { Page } from "@playwright/test";

/** Presses a key, and times in the page from its keydown to the frame in which `selector`'s text has changed. */
export async function keyToPaint(page: Page, key: string, selector: string): Promise<number> {
  const probe = await page.evaluateHandle((watched) => {
    const text = () => document.querySelector(watched)?.textContent;
    const before = text();
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    const painted = new Promise<number>((resolve) => {
      const frame = (): void =>
        text() === before ? void requestAnimationFrame(frame) : resolve(performance.now() - pressed);
      frame();
    });
    return { painted };
  }, selector);
  await page.keyboard.press(key);
  return probe.evaluate(({ painted }) => painted);
}

/** Scrolls an element by a screenful each frame, and gives the 95th percentile of the time between frames. */
export function slowScrollFrame(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluate(async (element) => {
    const gaps = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 200; frame++) {
      element.scrollTop = ((frame + 1) * element.clientHeight) % (element.scrollHeight - element.clientHeight);
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return gaps.toSorted((a, b) => a - b)[190] ?? Number.NaN;
  });
}
