import { join } from "node:path";
import { expect, test } from "vitest";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import { findWeaver } from "../../../../../electron/backend/workspaces/fabric/find-weaver.ts";
import { standInWeaver } from "../../../../support/fabric/weaver.ts";
import { scratchFolder } from "../../../../support/project-on-disk.ts";
import { describeWithWeaver } from "../../../../support/python.ts";

const INSTALL = 'uv tool install --force "weaverstack>=0.10"';

function find(root: string, variables: NodeJS.ProcessEnv) {
  return findWeaver({ root, dataFolder: scratchFolder() }, UNWATCHED.signal, variables);
}

describeWithWeaver("finding weaver", () => {
  test("takes the first on the PATH that is not the project's", async () => {
    const [root, own] = [scratchFolder(), scratchFolder()];
    standInWeaver(join(root, "bin"));
    const { program } = standInWeaver(own, { version: "1.2.0" });
    expect(await find(root, { PATH: `${root}/bin:${own}` })).toMatchObject({ program, version: "1.2.0" });
  });

  test("tries no other where SELVEDGE_WEAVER will not do", async () => {
    const [root, own] = [scratchFolder(), scratchFolder()];
    standInWeaver(own);
    for (const named of [join(own, "absent"), "weaver", standInWeaver(join(root, "bin")).program]) {
      await expect(find(root, { PATH: own, SELVEDGE_WEAVER: named })).rejects.toMatchObject({
        code: "weaver-missing",
        message: expect.stringContaining(INSTALL),
      });
    }
  });

  test("refuses one that is too old", async () => {
    const { program } = standInWeaver(scratchFolder(), { version: "0.9.12" });
    await expect(find(scratchFolder(), { SELVEDGE_WEAVER: program })).rejects.toMatchObject({
      code: "weaver-too-old",
      message: expect.stringContaining(INSTALL),
    });
  });
});
