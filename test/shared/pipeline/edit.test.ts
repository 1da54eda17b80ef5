import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readDeactivated, withActive } from "../../../shared/pipeline/deactivated.ts";
import { editPipeline, renameAttachments } from "../../../shared/pipeline/edit.ts";
import { POLICIES, TIMINGS, type Gate, type PipelineEdit } from "../../../shared/pipeline/model.ts";
import { readPipeline } from "../../../shared/pipeline/read.ts";

const TEXT = `# Hourly
steps:
    a:
        load:   W/O/S.A     # aligned
        gates:
        - assumption: 'W/O/S.One'   # first
          timing: after
          policy: pause   # strict
    # the report
    b:
        export: {from: W/O/S.A, to: out/a.csv}

edges:
    - {from: a, to: b}   # only edge
# end
`;
const LOAD = { kind: "load", target: "W/O/S.A" } as const;
const ONE: Gate = { assumption: "W/O/S.One", timing: "after", policy: "pause" };
const step = (oldName: string | null, name: string, ...incoming: [string, string][]) =>
  ({
    kind: "put-step",
    oldName,
    name,
    action: LOAD,
    incoming: incoming.map(([from, when]) => ({ from, when })),
  }) as const;

describe("editing a pipeline", () => {
  it.each<[string, PipelineEdit, ...[string, string][]]>([
    ["no change", step("a", "a")],
    ["a new name", step("a", "007"), ["    a:", '    "007":'], ["from: a,", 'from: "007",']],
    [
      "a new step",
      step(null, "c", ["b", "rows > 5"]),
      ["a.csv}\n", "a.csv}\n    c:\n      load: W/O/S.A\n"],
      ["edge\n", "edge\n    - { from: b, to: c, when: rows > 5 }\n"],
    ],
    [
      "an action and a condition",
      step("b", "b", ["a", "failed"]),
      ["export: {from: W/O/S.A, to: out/a.csv}", "load: W/O/S.A"],
      ["to: b}", "to: b, when: failed}"],
    ],
    ["a policy", { kind: "set-gates", step: "a", gates: [{ ...ONE, policy: "warn" }] }, ["pause", "warn"]],
    [
      "a second gate",
      { kind: "set-gates", step: "a", gates: [ONE, { ...ONE, timing: "before" }] },
      ["strict\n", "strict\n        - assumption: W/O/S.One\n          timing: before\n          policy: pause\n"],
    ],
    [
      "a removed step",
      { kind: "remove-step", name: "b" },
      ["    b:\n        export: {from: W/O/S.A, to: out/a.csv}\n", ""],
      ["    - {from: a, to: b}   # only edge\n", ""],
    ],
  ])("touches only what %s needs", (_, edit, ...changes) => {
    const expected = changes.reduce((text, [from, to]) => text.replace(from, to), TEXT);
    expect(editPipeline(TEXT, edit)).toBe(expected);
    const forWindows = (text: string): string => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    expect(editPipeline(forWindows(TEXT), edit)).toBe(forWindows(expected));
  });

  it.each<[PipelineEdit, string]>([
    [step(null, "b"), "already a step b"],
    [step(null, " "), "Give the step a name"],
    [step("b", "b", ["a", "rows > many"]), "is not a condition"],
    [step("a", "z", ["b", "always"]), "z → b → z"],
    [{ kind: "add-edge", from: "a", to: "a" }, "a → a"],
    [{ kind: "add-edge", from: "a", to: "b" }, "already runs after"],
    [{ kind: "remove-step", name: "z" }, "no step z"],
    [{ kind: "set-gates", step: "a", gates: [ONE, ONE] }, "attached twice"],
    [{ ...step(null, "c"), action: { kind: "export", from: "x", to: "../a.csv" } }, "not a path inside"],
  ])("refuses %j", (edit, message) => {
    expect(() => editPipeline(TEXT, edit)).toThrow(message);
  });

  it("never changes another step through an alias", () => {
    const text =
      "steps:\n  a:\n    load: x\n    gates: &g [{ assumption: W/O/S.One, timing: after, policy: pause }]\n  b:\n    load: x\n    gates: *g\n";
    const gates = [{ ...ONE, policy: "warn" as const }];
    expect(() => editPipeline(text, { kind: "set-gates", step: "a", gates })).toThrow("alias");
    const edited = readPipeline(editPipeline(text, { kind: "set-gates", step: "b", gates })).pipeline;
    expect(edited?.steps.map((each) => each.gates)).toEqual([[ONE], gates]);
    expect(renameAttachments(text, ONE.assumption, "W/O/S.A, b")).toBe(text.replace("W/O/S.One", '"W/O/S.A, b"'));
  });

  it("takes any run of edits in any layout, and awkward names stay text", async () => {
    const layouts = [
      TEXT,
      "",
      "# Nothing yet",
      "---\n",
      "steps: {} # none\nedges: []",
      "steps:\nedges: ~\n",
      "{}",
      "\uFEFFsteps:\r\n  a:\r\n",
      '{\n  "steps": {\n    "a": {"load": "x", "gates": []}, # one\n    "b": {"load": "x"},\n  },\n  "edges": [{"from": "a", "to": "b"}]\n}',
      "edges:\n-\n  when: failed\n  from: a\n  to: b\n\n# steps\nsteps:\n  a: {load: x}\n  b:\n    gates:\n    load: >-\n      x\n...\n",
    ];
    const name = fc.constantFrom(
      "a",
      "b",
      "null",
      "1.0",
      "x: y",
      "#z",
      "*",
      "__proto__",
      "é, [f]",
      "'q\"",
      "- w",
      "no",
    );
    const gate = fc.record({
      assumption: name,
      timing: fc.constantFrom(...TIMINGS),
      policy: fc.constantFrom(...POLICIES),
    });
    const gates = fc.uniqueArray(gate, { maxLength: 3, selector: (each) => each.timing + each.assumption });
    const choice = fc.record({ kind: fc.nat(4), place: fc.nat(), name, gates, isLoad: fc.boolean() });
    const property = fc.property(
      fc.constantFrom(...layouts),
      fc.array(choice, { maxLength: 8, size: "max" }),
      (layout, choices) => {
        let text = layout;
        for (const { kind, place, name: word, gates: chosen, isLoad } of choices) {
          const names = readPipeline(text).pipeline?.steps.map((each) => each.name) ?? [];
          const old = names[place % names.length];
          const action = isLoad
            ? { ...LOAD, target: word }
            : ({ kind: "export", from: word, to: "out/a b.csv" } as const);
          if (old !== undefined && kind === 0) text = editPipeline(text, { kind: "remove-step", name: old });
          else if (old !== undefined && kind < 3)
            text = editPipeline(text, { kind: "set-gates", step: old, gates: chosen });
          else if (!names.includes(word)) {
            const oldName = kind === 3 ? (old ?? null) : null;
            const earlier = names
              .slice(0, oldName === null ? 2 : 0)
              .map((from): [string, string] => [from, "rows >= 1"]);
            text = editPipeline(text, { ...step(oldName, word, ...earlier), action });
          }
          const read = parse(text, { mapAsMap: true }) as Map<string, Map<unknown, unknown> | null> | null;
          const keys = [...(read?.get("steps")?.keys() ?? [])];
          expect(keys).toEqual(readPipeline(text).pipeline?.steps.map((each) => each.name));
        }
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 200 });
  }, 60_000);
});

describe("the list of deactivated Assumptions", () => {
  it.each([
    ["", "deactivated:\n  - A\n"],
    ["as_of: 2024-06-01  # fixed\r\n", "as_of: 2024-06-01  # fixed\r\ndeactivated:\r\n  - A\r\n"],
    ["deactivated: [B] # why\n", "deactivated: [B, A] # why\n"],
    ["deactivated: # why\nas_of:\n", "deactivated: # why\n  - A\nas_of:\n"],
  ])("is added to and taken from in %j", (before, after) => {
    expect(withActive(before, "A", false)).toBe(after);
    expect(withActive(after, "A", false)).toBe(after);
    expect(readDeactivated(withActive(after, "A", true))).toEqual(readDeactivated(before));
  });

  it.each(["deactivated: A", "deactivated: [[A]]", "deactivated: ["])("refuses %j", (text) => {
    expect(() => readDeactivated(text)).toThrow("selvedge/settings.yml");
  });
});
