import { describe, expect, test } from "vitest";
import { findCycles, spellCycle } from "../../../shared/project/cycles.ts";
import { entriesOf, projectOf, type Files } from "../../support/check-project.ts";
import { sql } from "../../support/check-scenarios.ts";

const pathOf = (name: string): string => `Warehouse/Ops/S.${name}.sql`;
const view = (name: string, reads: string, description = "A view."): Files => ({
  [pathOf(name)]: sql(
    `View ID: S.${name}`,
    `Description: ${description}\nLineage: B.`,
    `select 1 as a${reads && ` from ${reads}`}`,
  ),
});
const borrows = (item: string, lender: string): Files => ({
  [`Warehouse/${item}/shortcuts.yml`]: `logical:\n  Warehouse/${item}/S.Far: Warehouse/${lender}/S.Own\n`,
  [`Warehouse/${item}/S.Own.sql`]: sql("View ID: S.Own", "Description: A.\nLineage: B.", "select a from S.Far"),
});
const spelling = (cycle: string) => expect.stringContaining(`: ${cycle}.`);

describe("cycles", () => {
  test("each is spelled out once, where its first step is written, and its readers are not blamed", () => {
    const files = { ...view("A", "S.X, S.B"), ...view("B", "S.C"), ...view("C", "S.A"), ...view("D", "S.A") };
    expect(projectOf({ ...files, ...view("X", "S.Y"), ...view("Y", "S.X") }).problems).toMatchObject([
      { code: "dependency-cycle", path: pathOf("A"), line: 6, column: 25, message: spelling("S.A → S.B → S.C → S.A") },
      { code: "dependency-cycle", path: pathOf("X"), message: spelling("S.X → S.Y → S.X") },
    ]);
  });

  test("a draft that would close one shows it, saved before or not", () => {
    for (const saved of [view("B", ""), {}]) {
      const draft = projectOf({ ...view("A", "S.B"), ...saved }).inspect(pathOf("B"), view("B", "S.A")[pathOf("B")]!);
      expect(draft.problems).toMatchObject([{ message: spelling("S.B → S.A → S.B") }]);
    }
  });

  test("one through shortcuts is one cycle of items", () => {
    expect(projectOf({ ...borrows("A", "B"), ...borrows("B", "A"), ...borrows("C", "A") }).problems).toMatchObject([
      {
        code: "item-cycle",
        path: "Warehouse/A/shortcuts.yml",
        line: 2,
        message: spelling("Warehouse/A → Warehouse/B → Warehouse/A"),
      },
    ]);
  });

  test("a ring of 50,000 is found, and a chain is not one", () => {
    const nodes = Array.from({ length: 50_000 }, (_, index) => String(index));
    expect(findCycles(nodes, (node) => [String((Number(node) + 1) % nodes.length)]).map(spellCycle)).toEqual([
      "0 → 1 → 2 → 3 → 4 → 5 → (49,988 more) → 49994 → 49995 → 49996 → 49997 → 49998 → 49999 → 0",
    ]);
    expect(findCycles(nodes, (node) => (node === "49999" ? [] : [String(Number(node) + 1)]))).toEqual([]);
  });

  test("a long chain of references follows an edit at its far end, and a loop there blames only its members", () => {
    const links = Array.from({ length: 40 }, (_, index) => view(`N${index}`, "", `$S.N${index + 1}`));
    const project = projectOf(Object.assign({}, ...links, view("N40", "", "Old.")));
    const edited = project.update(entriesOf(view("N40", "", "New.")), []);
    expect(new Set(edited.documents.map(({ description }) => description))).toEqual(new Set(["New."]));
    const looped = edited.update(entriesOf(view("N40", "", "$S.N20")), []);
    expect(looped.problems.map(({ path }) => path)).toEqual(
      Array.from({ length: 21 }, (_, index) => pathOf(`N${index + 20}`)),
    );
  });
});
