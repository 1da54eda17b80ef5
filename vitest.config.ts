import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { NO_FABRIC } from "./test/support/no-fabric.ts";

/** These keep no state in a module, so one worker runs them all and loads their code once. */
const PURE = ["test/{shared,renderer}/**/*.test.ts"];
const ORACLES = ["test/oracle/**/*.test.ts"];
const COMMANDS = ["test/electron/cli/**/*.test.ts"];

export default defineConfig({
  test: {
    env: NO_FABRIC,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on two cores runs one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Projects start in the order of their names. With the longest files first, no worker is left to finish alone.
    projects: [
      { extends: true, test: { name: "1-oracles", include: ORACLES } },
      { extends: true, test: { name: "2-commands", include: COMMANDS, globalSetup: "test/support/build-command.ts" } },
      {
        extends: true,
        test: { name: "3-others", include: ["test/**/*.test.ts"], exclude: [...ORACLES, ...COMMANDS, ...PURE] },
      },
      { extends: true, test: { name: "4-pure", include: PURE, isolate: false } },
    ],
  },
});
