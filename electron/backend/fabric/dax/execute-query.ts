import { z } from "zod";
import { Halt } from "../../../../shared/preview/halt.ts";
import type { Fabric, FabricItem, FabricWork } from "../fabric.ts";
import { explainDeclined, POWER_BI_ERROR, powerBiText } from "../service/declined.ts";
import { ExactNumber } from "../service/exact-json.ts";
import { FabricError } from "../service/fabric-error.ts";

/** Power BI itself ends a query after 225 seconds. */
const TIMEOUT_SECONDS = 240;
const NAMES_A_LIMIT = /more than \d[\d,]* ?(?:rows|values|bytes|MB)|(?:Row|Value|Byte)Count/i;

const ROW = z.record(z.string(), z.union([z.string(), z.instanceof(ExactNumber), z.boolean(), z.null()]));
const error = POWER_BI_ERROR.nullish();
const TABLE = z.object({ error, rows: z.array(ROW).nullish() });
const ANSWER = z.object({ error, results: z.array(z.object({ error, tables: z.array(TABLE).nullish() })).nullish() });

/** Values by their labels, such as `Depot[Id]`. */
export type DaxRow = z.infer<typeof ROW>;

export interface DaxAnswer {
  readonly rows: readonly DaxRow[];
  /** Whether Power BI said that it left rows out. It may do so without saying. */
  readonly isCut: boolean;
}

/** Runs one query on a semantic model. It throws a `Halt` for a fault in the DAX. */
export async function executeQuery(
  fabric: Fabric,
  model: FabricItem,
  dax: string,
  work: FabricWork,
): Promise<DaxAnswer> {
  const run = (on: FabricItem): Promise<DaxAnswer> => post(fabric, on, dax, work).then(tableOf);
  try {
    return await run(model).catch(async (failure: unknown) => {
      if (!(failure instanceof FabricError && failure.code === "fabric-not-found")) throw failure;
      return run(await fabric.findItem(model.workspaceName, "SemanticModel", model.name, work));
    });
  } catch (failure) {
    throw failure instanceof FabricError ? explain(failure, model) : failure;
  }
}

function post(fabric: Fabric, model: FabricItem, query: string, work: FabricWork): Promise<z.infer<typeof ANSWER>> {
  return fabric.call(
    {
      service: "powerbi",
      method: "POST",
      path: `/groups/${model.workspaceId}/datasets/${model.id}/executeQueries`,
      body: { queries: [{ query }], serializerSettings: { includeNulls: true } },
      shape: ANSWER,
      hasExactNumbers: true,
      isRepeatable: true,
      timeoutSeconds: TIMEOUT_SECONDS,
    },
    work,
  );
}

function tableOf(answer: z.infer<typeof ANSWER>): DaxAnswer {
  const results = answer.results ?? [];
  const tables = results.flatMap((result) => result.tables ?? []);
  const rows = tables[0]?.rows ?? [];
  const errors = [answer, ...results, ...tables].flatMap((level) => level.error ?? []);
  const fault = errors.find(({ code, message }) => rows.length === 0 || !NAMES_A_LIMIT.test(`${code} ${message}`));
  if (fault) throw new Halt("error", powerBiText(fault) ?? `The query failed (${fault.code ?? "no reason given"}).`);
  if (tables.length !== 1) {
    throw new FabricError(
      "fabric-unreadable",
      `Power BI answered with ${tables.length} tables in place of one. Try again.`,
    );
  }
  return { rows, isCut: errors.length > 0 };
}

function explain(failure: FabricError, model: FabricItem): Error {
  const { code, errorCode, detail } = failure;
  if (errorCode === "DatasetExecuteQueriesError") return new Halt("error", detail ?? failure.message);
  if (code !== "fabric-unauthorized" && code !== "fabric-forbidden" && code !== "fabric-not-found") return failure;
  return explainDeclined(failure, [
    code,
    `Power BI does not let this account query ${model.name}. It needs Read and Build on the model, and the tenant ` +
      'setting "Dataset Execute Queries REST API". A service principal cannot query a model with row-level security.',
  ]);
}
