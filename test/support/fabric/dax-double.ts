import { z } from "zod";
import type { Reply, RestDouble } from "./rest-double.ts";

const REQUEST = z.object({
  queries: z.tuple([z.object({ query: z.string() })]),
  serializerSettings: z.object({ includeNulls: z.literal(true) }),
});

/** A whole answer. */
export function daxRows(rows: readonly Readonly<Record<string, unknown>>[]): Reply {
  return { body: { results: [{ tables: [{ rows }] }] } };
}

/** How Power BI refuses bad DAX. */
export function badDax(value: string): Reply {
  const code = "DatasetExecuteQueriesError";
  const details = [
    { code: "AnalysisServicesErrorCode", detail: { type: 1, value: "3241803779" } },
    { code: "DetailsMessage", detail: { type: 1, value } },
  ];
  return { status: 400, body: { error: { code, "pbi.error": { code, parameters: {}, details } } } };
}

/** Adds a semantic model, which runs no DAX: `answer` gives each reply. `queries` holds what it was asked. */
export function addModel(
  double: RestDouble,
  workspace: string,
  name: string,
  answer: (dax: string) => Reply,
): { readonly id: string; readonly queries: readonly string[] } {
  const { id, workspaceId } = double.addItem(workspace, "SemanticModel", name);
  const queries: string[] = [];
  double.route("POST", new RegExp(`^/groups/${workspaceId}/datasets/${id}/executeQueries$`), ({ body }) => {
    const [{ query }] = REQUEST.parse(body).queries;
    queries.push(query);
    return answer(query);
  });
  return { id, queries };
}
