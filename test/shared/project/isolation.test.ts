import { describe, expect, test } from "vitest";
import type { ProjectEntry } from "../../../shared/project/model.ts";
import { PROJECTS } from "../../oracle/differential/projects.ts";
import { errorsOf, projectOf } from "../../support/check-project.ts";
import { sql } from "../../support/check-scenarios.ts";

const BYSTANDERS = Object.fromEntries(
  ["Lakehouse/Land", "Warehouse/Ops"].map((item) => [
    `${item}/assumptions/Other.Rule.sql`,
    sql("Assumption ID: Other.Rule", undefined, "select 1 as a from Other.Thin;"),
  ]),
);

const THINGS = Object.fromEntries(
  ["Lakehouse/Land/Tables", "Warehouse/Ops"].map((folder) => [
    `${folder}/Other.Thing.sql`,
    sql("View ID: Other.Thing", "Description: A.\nLineage: B.\nDependencies: []"),
  ]),
);

const DAMAGE: Readonly<Record<string, (path: string, text: string) => ProjectEntry>> = {
  broken: (path, text) => ({ kind: "text", path, text: `<<<<<<< HEAD\n${text}\n=======\n>>>>>>> main\n` }),
  unreadable: (path) => ({ kind: "unreadable", path, code: "file-unreadable", message: "Repair it." }),
  "in UTF-16": (path) => ({ kind: "unreadable", path, code: "file-not-utf8", message: "Save it as UTF-8." }),
  "in the project's root": (path, text) => ({ kind: "text", path: path.replace(/.*\//, ""), text }),
  "in a subfolder": (path, text) => ({ kind: "text", path: path.replace(/[^/]+$/, "old/$&"), text }),
};

const CASES = Object.entries(PROJECTS).flatMap(([project, files]) =>
  Object.keys(files)
    .filter((path) => /^(?:Lakehouse|Warehouse)\/(?!.*\/(?:lib|schemas|programmables)\/)/.test(path))
    .flatMap((path) => Object.keys(DAMAGE).map((damage) => ({ project, path, damage }))),
);

describe("one bad file", () => {
  // Weaver passes over a shortcuts file in a subfolder, so its readers are then what it refuses.
  const refused = CASES.filter(({ path, damage }) => !(path.includes("shortcuts") && damage === "in a subfolder"));

  test.each(refused)("$path of $project, $damage, is the only file newly blamed", ({ project, path, damage }) => {
    const files = { ...PROJECTS[project], ...THINGS, ...BYSTANDERS };
    const entry = DAMAGE[damage]!(path, files[path]!);
    const blamed = new Set(errorsOf(projectOf(files).update([entry], [path])).map((problem) => problem.path));
    expect(blamed).toEqual(new Set([entry.path, ...Object.keys(BYSTANDERS)]));
  });
});
