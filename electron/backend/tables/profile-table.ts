import type { Drift, TableProfile } from "../../../shared/api/tables.ts";
import { dialectOf } from "../../../shared/preview/inputs.ts";
import type { Run } from "../preview/run.ts";
import { createTables } from "../preview/tables.ts";
import { constraintsOf, requireInput } from "./declarations.ts";
import { keyDrift } from "./key-drift.ts";
import { profileColumns } from "./profile-columns.ts";
import { comparingIn, refusingHalts } from "./queries.ts";

/** A relation's figures, and how its rows depart from its declaration. Refuses one that has no rows to be had. */
export function profileTable(run: Run, relationId: string): Promise<TableProfile> {
  return refusingHalts(profile(run, relationId));
}

async function profile(run: Run, relationId: string): Promise<TableProfile> {
  const input = requireInput(run.project, relationId);
  const tables = createTables(run);
  const table = await tables.tableOf(input);
  const comparing = comparingIn(dialectOf(input), run);
  const columns = await profileColumns(run, table, comparing);
  const drift: Drift[] = await keyDrift({ run, tables, table, comparing }, constraintsOf(run.project, input), columns);
  return { rowCount: table.rowCount, columns, drift };
}
