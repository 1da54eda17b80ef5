import { basename } from "node:path";

/** A Playwright reporter that fails the run if any test was skipped, other than those that need Electron's binary. */
export default class NoSkips {
  /** @type {import("@playwright/test/reporter").TestCase[]} */
  #tests = [];

  /**
   * @param {unknown} _config
   * @param {import("@playwright/test/reporter").Suite} suite
   * @returns {void}
   */
  onBegin(_config, suite) {
    this.#tests = suite.allTests();
  }

  /** @returns {{ status: "failed" } | undefined} */
  onEnd() {
    const skipped = this.#tests.filter(
      (test) => test.outcome() === "skipped" && !basename(test.location.file).includes("electron"),
    );
    for (const test of skipped) console.error(`Skipped, which CI does not allow: ${test.titlePath().join(" ").trim()}`);
    return skipped.length > 0 ? { status: "failed" } : undefined;
  }
}
