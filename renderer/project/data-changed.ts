import { queryClient } from "../backend/queries.ts";
import { attempt } from "../ui/toasts.tsx";
import { useOpenProject } from "./project-store.ts";

/** Runs every preview again, after a change that touched no file of the project. */
export function dataChanged(): void {
  useOpenProject.setState((project) => project && { ...project, dataVersion: project.dataVersion + 1 }, true);
  attempt(queryClient.invalidateQueries());
}
