import type { Files } from "./check-project.ts";

/** A model's table, as TMDL. */
export const DEPOT_TMDL =
  'table Depot\n\tcolumn Id\n\t\tdataType: int64\n\t\tsourceColumn: Id\n\tpartition Depot = m\n\t\tmode: import\n\t\tsource = #table({"Id"}, {})\n';

/** What Power BI Desktop saves into a folder: a .pbip file, a report and a model. */
export function desktopProject(folder: string, model: string, report = model): Files {
  return {
    [`${folder}/${report}.pbip`]: JSON.stringify({ artifacts: [{ report: { path: `${report}.Report` } }] }),
    [`${folder}/${report}.Report/definition.pbir`]: JSON.stringify({
      datasetReference: { byPath: { path: `../${model}.SemanticModel` } },
    }),
    [`${folder}/${model}.SemanticModel/definition.pbism`]: JSON.stringify({ version: "4.2" }),
    [`${folder}/${model}.SemanticModel/definition/model.tmdl`]: "model Model\n\tculture: en-US\n",
    [`${folder}/${model}.SemanticModel/definition/tables/Depot.tmdl`]: DEPOT_TMDL,
  };
}
