import { expect, onTestFinished, test } from "vitest";
import { createFabricAccess } from "../../../../electron/backend/fabric/fabric-access.ts";
import { openPipelines } from "../../../../electron/backend/pipelines/pipelines.ts";
import { loadProject } from "../../../../electron/backend/project/load-project.ts";
import { UNWATCHED } from "../../../../electron/backend/work.ts";
import { loadedWorkspace } from "../../../support/loaded-workspace.ts";
import { LANDING, OPS, sqlTable } from "../../../support/preview-project.ts";
import { describeWithSpark, sparkAccessForTests } from "../../../support/python.ts";

const { root, home, folders, previewer, write, install } = loadedWorkspace(sparkAccessForTests);
const HELPER = `${LANDING}/lib/limits.py`;

describeWithSpark("a Python gate", () => {
  test("imports its pinned helper, and neither the installed one nor the saved one", { timeout: 240_000 }, async () => {
    const gates = [{ assumption: `${LANDING}/P.Light`, timing: "after", policy: "warn" }];
    await install({
      [`${OPS}/P.One.sql`]: sqlTable("P.One", { sql: "select 1 as Id;" }),
      [`${LANDING}/assumptions/P__Light.py`]: `"""\nAssumption ID: P.Light\nDescription: A rule.\n"""
from weaver import Assumption
from lib.limits import MOST

class P__Light(Assumption):
    def read(self):
        return self.spark.range(MOST)
`,
      [HELPER]: "MOST = 1\n",
      "selvedge/pipelines/main.yml": JSON.stringify({ steps: { one: { load: `${OPS}/P.One`, gates } } }),
    });
    const pipelines = await openPipelines({
      root,
      folders,
      dataFolder: home,
      remote: createFabricAccess(home),
      project: () => loadProject(root),
      previewer: async () => previewer,
    });
    onTestFinished(() => pipelines.close());
    write({ [HELPER]: "MOST = 2\n" });
    await pipelines.deploy("local", "main");
    write({ [HELPER]: "MOST = 3\n" });

    const { run } = await pipelines.run("local", "main", UNWATCHED);
    expect((await pipelines.show(run)).steps[0]?.gates).toMatchObject([{ outcome: "failed", rowCount: 2 }]);
  });
});
