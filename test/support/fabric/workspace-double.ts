import { onTestFinished } from "vitest";
import type { Answer, Job } from "../../../electron/backend/fabric/lakehouse/protocol.ts";
import { assumptionText, projectOnDisk } from "../project-on-disk.ts";
import { answering, mountLivy } from "./livy-double.ts";
import { startRestDouble } from "./rest-double.ts";
import { catalogueTables } from "./tds-catalogue.ts";
import { startTdsDouble } from "./tds-double.ts";

export const DEV = "dev.yml";
export const SPARK_RULE = "Lakehouse/Landing/assumptions/Parcel.Quiet.sql";

const NAME = "Parcels Dev";
const CONFIG = `workspace: ${NAME}
catalogue: Warehouse/Catalogue
environment: Runtime
targets:
  Lakehouse/Landing: LandingDev
  Warehouse/Ops: OpsDev
`;

const NO_ROWS: Answer = { kind: "rows", columns: [], rows: [], rowCount: 0, output: "", isAnsi: false };

/** For one test: `projectOnDisk` with a config, and every double behind that. Two of its three parcels have no town. */
export async function workspaceDouble(files: Record<string, string> = {}) {
  const rest = await startRestDouble();
  const rows = [
    ["11", "Hull"],
    ["12", null],
    ["13", null],
  ];
  const tds = await startTdsDouble({
    acceptsToken: (token) => rest.accepts("sql", token),
    databases: {
      OpsDev: { "Parcel.Parcel": { columns: { Id: "int", Town: "varchar(50)" }, rows } },
      Catalogue: catalogueTables({}),
    },
  });
  onTestFinished(() => rest.close());
  onTestFinished(() => tds.close());
  for (const name of ["OpsDev", "Catalogue"]) rest.addItem(NAME, "Warehouse", name, { sqlPort: tds.port });
  rest.addItem(NAME, "Lakehouse", "LandingDev");
  rest.addItem(NAME, "Environment", "Runtime");

  const jobs: Job[] = [];
  const livy = mountLivy(
    rest,
    answering((job) => (jobs.push(job), NO_ROWS)),
  );
  livy.startStates = [{ state: "idle" }];
  const root = projectOnDisk({
    [DEV]: CONFIG,
    "Warehouse/Ops/schemas/Parcel.yml": "Schema ID: Parcel\nDescription: Parcels.\n",
    "Lakehouse/Landing/schemas/Parcel.yml": "Schema ID: Parcel\nDescription: Parcels.\n",
    [SPARK_RULE]: assumptionText("Parcel.Quiet", "select 1 as one where false;"),
    ...files,
  });
  return { root, rest, tds, livy, jobs };
}
