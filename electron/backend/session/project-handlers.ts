import type { Backend } from "../../../shared/api/backend.ts";
import { requireProjectPath } from "../files/project-path.ts";
import { snapshotOf, summariseRelation } from "./project-change.ts";
import type { Session } from "./session.ts";

type ProjectHandlers = Pick<
  Backend,
  "openProject" | "closeProject" | "inspect" | "listReferenceTargets" | "listRelations"
>;

/** Opening a project, and questions about what it holds. */
export function projectHandlers(session: Session): ProjectHandlers {
  const currentProject = async () => (await session.project()).live.current();

  return {
    async openProject(folder) {
      const { root, live } = await session.open(folder);
      return snapshotOf(root, live.current());
    },
    closeProject: () => session.close(),

    async inspect(path, text) {
      requireProjectPath(path);
      const { document, problems } = (await currentProject()).inspect(path, text);
      return {
        problems,
        description: document?.description ?? null,
        dependencies: document?.dependencies ?? [],
        inferredDependencies: document?.inferredDependencies ?? [],
      };
    },
    listReferenceTargets: async (itemId) => (await currentProject()).referenceTargetsOf(itemId),
    listRelations: async (itemId) => (await currentProject()).relationsOf(itemId).map(summariseRelation),
  };
}
