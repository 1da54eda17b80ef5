import { useQuery } from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import type { DocumentSummary } from "../../shared/project/model.ts";
import { ask } from "../backend/queries.ts";
import { useProject } from "../project/project-store.ts";

/** The project's Assumptions, by id. */
export function useAssumptions(): ReadonlyMap<string, DocumentSummary> {
  const documents = useProject((project) => project.documents);
  return useMemo(
    () => new Map([...documents.values()].filter(({ kind }) => kind === "Assumption").map((each) => [each.id, each])),
    [documents],
  );
}

/** Gives why no run would check an attachment to an Assumption, or null where one would. */
export function useStaleness(): (assumption: string) => "deleted" | "deactivated" | null {
  const assumptions = useAssumptions();
  const deactivated = useQuery(ask("listDeactivated")).data;
  return useCallback(
    (id) => (!assumptions.has(id) ? "deleted" : deactivated?.includes(id) ? "deactivated" : null),
    [assumptions, deactivated],
  );
}
