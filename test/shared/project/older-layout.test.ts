import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeEstate } from "../../support/estate.ts";
import { previewProject } from "../../support/preview-project.ts";

const ITEM = "Lakehouse/Domain1";
const { root, load, preview } = previewProject();

describe("a project in the older layout", { timeout: 60_000 }, () => {
  test("has one problem for each Table, whose fix leaves only the imports to correct", async () => {
    writeEstate(root, 275, { flat: true });
    const project = await load();
    const tables = project
      .relationsOf(ITEM)
      .flatMap((relation) => ("document" in relation ? relation.document.path : []));
    expect(tables).toHaveLength(10);
    expect(project.problems).toMatchObject(tables.map((path) => ({ path, code: "misplaced-file" })));

    for (const { path, fixes } of project.problems) {
      const to = join(root, fixes?.[0]?.kind === "move" ? fixes[0].to : path);
      mkdirSync(dirname(to), { recursive: true });
      renameSync(join(root, path), to);
    }
    const importFault = { code: "import-without-area", fixes: [{ title: "Import it from Tables" }] };
    expect((await load()).problems).toMatchObject([importFault, importFault, importFault]);
  });

  test("previews an Assumption on Tables that are derived from one another", async () => {
    writeEstate(root, 275, { flat: true });
    const result = await preview({ kind: "query", itemId: ITEM, sql: "select Status from Sales.Fact0" });
    expect(result.rows).toEqual([["open"]]);
    const path = `${ITEM}/assumptions/Sales.Rule3.sql`;
    const rule = await preview({ kind: "document", path, text: readFileSync(join(root, path), "utf8") });
    expect(rule).toMatchObject({ verdict: "passed" });
  });
});
