import type { TableProfile } from "../../../shared/api/tables.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOf, type Input } from "../../../shared/preview/inputs.ts";
import { selectStored } from "../../../shared/preview/table.ts";
import type { Run } from "../preview/run.ts";
import { createTables } from "../preview/tables.ts";
import { columnDrift, ownReading } from "./column-drift.ts";
import { constraintsOf, requireInput, sampleHolderOf } from "./declarations.ts";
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
  const table = await orHalt(tables.tableOf(input));
  if (table instanceof Halt) return profileDrifted(run, await sampleHolderOf(run, input), table);
  const comparing = comparingIn(dialectOf(input), run);
  const columns = await profileColumns(run, table, comparing);
  const drift = [
    ...(await columnDrift(run, await sampleHolderOf(run, input))),
    ...(await keyDrift({ run, tables, table, comparing }, constraintsOf(run.project, input), columns)),
  ];
  return { rowCount: table.rowCount, columns, drift };
}

/** A sample that has drifted too far for a preview is profiled as it is, which helps to mend it. */
async function profileDrifted(run: Run, input: Input, halt: Halt): Promise<TableProfile> {
  const own = await ownReading(run, input);
  if (!own) throw halt;
  const { file, columns, rowCount } = own.stored;
  const table = { ...selectStored(file, columns, [...columns], null), rowCount };
  const question = halt.missing.find((slot) => slot.question)?.question;
  return {
    rowCount,
    columns: await profileColumns(run, table, comparingIn(dialectOf(input), run)),
    drift: [...own.drift, { column: null, message: question?.message ?? halt.message }],
  };
}
