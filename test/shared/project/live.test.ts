import { describe, expect, test } from "vitest";
import type { Project } from "../../../shared/project/model.ts";
import { seededRandom } from "../../oracle/differential/mutation.ts";
import { PROJECT_MUTATIONS } from "../../oracle/differential/project-mutations.ts";
import { PROJECTS } from "../../oracle/differential/projects.ts";
import { TEXT_MUTATIONS } from "../../oracle/differential/text-mutations.ts";
import { entriesOf, projectOf, withFolders, type Files } from "../../support/check-project.ts";

const SEEDS = Array.from({ length: Number(process.env.SELVEDGE_LIVE_RUNS ?? 60) }, (_, seed) => seed);
const STEPS = 12;

function contentsOf(project: Project) {
  const { items, documents, problems } = project;
  return { items, documents, problems, relations: items.map(({ id }) => project.relationsOf(id)) };
}

function updated(project: Project, before: Files, after: Files): Project {
  const removed = Object.keys(before).filter((path) => !(path in after));
  const changed = Object.entries(after).filter(([path, text]) => before[path] !== text);
  return project.update(entriesOf(Object.fromEntries(changed)), removed);
}

/** Those of the new objects that equal an old one and are not that very object. */
function needlessCopies<Value>(before: readonly Value[], after: readonly Value[]): Value[] {
  const old = new Set(before.map((value) => JSON.stringify(value)));
  return after.filter((value) => old.has(JSON.stringify(value)) && !before.includes(value));
}

describe("any sequence of updates", () => {
  test.each(SEEDS)("equals a fresh check, and keeps what did not change (seed %i)", { timeout: 60_000 }, (seed) => {
    const random = seededRandom(seed);
    const first = random.pick(Object.values(PROJECTS));
    const history = [{ files: first, project: projectOf(first) }];
    for (let step = 0; step < STEPS; step++) {
      // Now and then an older project is updated again, or an earlier state comes back.
      const { files, project } = random.below(6) === 0 ? random.pick(history) : history.at(-1)!;
      const mutate = random.pick(random.pick([PROJECT_MUTATIONS, PROJECT_MUTATIONS, TEXT_MUTATIONS]));
      const next = (random.below(4) === 0 ? null : mutate(files, random)) ?? random.pick(history).files;
      const after = updated(project, withFolders(files), withFolders(next));
      expect(contentsOf(after)).toEqual(contentsOf(projectOf(next)));
      expect(needlessCopies(project.documents, after.documents)).toEqual([]);
      expect(needlessCopies(project.problems, after.problems)).toEqual([]);

      const draft = random.pick([...after.documents, undefined]);
      const isLocal = ({ path, code }: { path: string; code: string }) =>
        path === draft?.path && code !== "dependency-cycle";
      const inspection = after.inspect(draft?.path ?? "README.md", draft?.text ?? "");
      expect(inspection.problems.filter(isLocal)).toEqual(after.problems.filter(isLocal));
      history.push({ files: next, project: after });
    }
  });
});
