import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assumptionText, RULE, writeFiles } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

const edited = (spelling: string, query = "select [Id] from [Parcel].[Parcel] order by [Id];") =>
  assumptionText("Parcel.HasTown", `-- selvedge:passes-when ${spelling}\n${query}`);

async function editing() {
  const open = await openForTest();
  const draft = async (text: string) => ({ path: RULE, text, baseHash: (await open.backend.readFile(RULE))!.hash });
  return { ...open, draft, onDisk: () => readFileSync(join(open.root, RULE), "utf8") };
}

test("an expectation is compiled on disk, and is in the editor form wherever a window meets it", async () => {
  const { backend, root, draft, onDisk, changes } = await editing();
  const text = `\uFEFF${edited("unset").replaceAll("\n", "\r\n")}`;
  const edit = await draft(text);
  const outcome = await backend.saveFile(edit);
  expect(onDisk()).toContain("-- selvedge:expect v1 unset\r\n");
  expect(onDisk()).not.toContain("passes-when");
  expect(changes.at(-1)?.changedDocuments).toMatchObject([{ canNeverFail: true }]);
  const reread = (await backend.readFile(RULE))!;
  expect([outcome, reread.text]).toEqual([{ kind: "saved", hash: reread.hash }, text]);
  expect(await backend.saveFile(edit)).toEqual(outcome);
  expect(await backend.saveFile({ ...edit, text: edited("rows:1..") })).toEqual({ kind: "conflict", disk: reread });

  const renamed = await backend.renameAssumption(RULE, "Parcel.Other");
  expect((await backend.readFile(renamed))?.text).toBe(text.replace("Parcel.HasTown", "Parcel.Other"));
  const byHand = readFileSync(join(root, renamed), "utf8").replace(/ as \[?Expected/, " as [Wanted]--");
  writeFiles(root, { [renamed]: byHand });
  expect((await backend.readFile(renamed))?.text).toBe(byHand);
});

test("what cannot be compiled is refused, and leaves the file and the draft", async () => {
  const { backend, draft, onDisk } = await editing();
  const before = onDisk();
  for (const [text, code] of [
    [edited("value:Absent:eq:1"), "expectation-column"],
    [edited("rows:lots"), "bad-expectation"],
    [edited("unset", "-- selvedge:passes-when unset\nselect 1 as [One];"), "expectation-misplaced"],
    [edited("unset").replace("*/", ""), "expectation-misplaced"],
  ] as const) {
    const edit = await draft(text);
    await backend.keepDraft(edit);
    await expect(backend.saveFile(edit)).rejects.toMatchObject({ code });
    expect([onDisk(), await backend.listDrafts()]).toEqual([before, [edit]]);
  }
});

test("a saved file's problem is placed in the text that the editor shows", async () => {
  const { backend, draft, changes } = await editing();
  const text = edited("rows:1..", "select [Id] from [Parcel].[Absent];");
  await backend.saveFile(await draft(text));
  const { problems } = await backend.inspect(RULE, text);
  expect(problems).toHaveLength(1);
  const { span, line, column } = problems[0]!;
  expect(changes.at(-1)?.problems).toMatchObject([{ span, line, column }]);
});
