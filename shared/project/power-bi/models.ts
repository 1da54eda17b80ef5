import { error, FILE_START } from "../../document/finding.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { locate } from "../problems.ts";
import { dig, nameOf, parentOf, readJson, report, requireText, resolvePath, type Folder } from "./folder.ts";
import { reportsListedIn } from "./reports.ts";

const FOREIGN_FOLDER = /^(?:schemas|Tables|Files|programmables|lib)(?:\/|$)/;

/** Beside a model there may be nothing that belongs to another type of item. */
export function checkNeighbours(folder: Folder, files: Iterable<FileFacts>): void {
  for (const { path, findings } of files) {
    const within = path.slice(folder.path.length + 1);
    if (within === "addon.yml") reportAddon(folder, path);
    else if (findings.length === 0 && (FOREIGN_FOLDER.test(within) || /\.(?:dax|sql|py)$/.test(within))) {
      const message = `Weaver takes no such file beside a semantic model. Move it into ${folder.path}/_ignore/, or, if it is a validation, under assumptions/ or tests/.`;
      const fix = { kind: "move", title: "Move into _ignore/", to: `${folder.path}/_ignore/${within}` } as const;
      folder.problems.push(...locate([error("stray-file", FILE_START, message, fix)], { path }));
    }
  }
}

/** Reports the file in which models were once extended. */
export function reportAddon(folder: Folder, path: string): void {
  report(
    folder,
    "retired-file",
    path,
    "Weaver no longer reads addon.yml. Use PowerBI/policy.tmdl or the model's own .tmdl file.",
  );
}

/** A `.SemanticModel` folder has its properties, and a definition that is all TMDL. */
export function checkModelFolder(folder: Folder, path: string): void {
  const propertiesPath = `${path}/definition.pbism`;
  const properties = readJson(folder, propertiesPath);
  if (properties && typeof dig(properties.value, "version") !== "string") {
    report(folder, "power-bi-invalid", propertiesPath, 'Give this a version as text, such as "version": "4.2".');
  }
  const parts = [...folder.files.values()].filter(
    (file) => file.path.startsWith(`${path}/definition/`) && !file.path.includes("/.pbi/"),
  );
  if (parts.length === 0) {
    const message = "This model has no TMDL in definition/. Save it from Power BI Desktop in the TMDL format.";
    report(folder, "power-bi-incomplete", path, message);
  }
  for (const part of parts) {
    if (part.path.endsWith(".tmdl")) requireText(folder, part);
    else
      report(folder, "stray-file", part.path, "Weaver allows only .tmdl files in a model's definition/. Remove this.");
  }
}

/** `SemanticModel/<Name>` is defined by `<Name>.tmdl`, by the model that its one .pbip file leads to, or by the policy. */
export function checkStandaloneModel(folder: Folder, hasPolicy: boolean): void {
  const paths = [...folder.files.keys()];
  const ownPath = `${folder.path}/${nameOf(folder.path)}.tmdl`;
  const own = folder.files.get(ownPath);
  if (own) requireText(folder, own);
  checkNeighbours(folder, folder.files.values());
  const [pbip, ...others] = paths.filter((path) => path.endsWith(".pbip") && parentOf(path) === folder.path);
  for (const path of others)
    report(folder, "power-bi-invalid", path, `A model has one .pbip file. Remove this or ${pbip}.`);
  if (pbip !== undefined) return checkBaseModel(folder, pbip);

  const base = paths.find((path) => /\.(?:tmdl|bim|pbism)$/.test(path) && path !== ownPath);
  if (base !== undefined && folder.files.get(base)?.role !== "stray") {
    const message = `No .pbip file leads to this. Add one to ${folder.path}/, or keep the whole model in ${nameOf(ownPath)}.`;
    report(folder, "power-bi-incomplete", base, message);
  } else if (base === undefined && !own && !hasPolicy) {
    report(
      folder,
      "power-bi-incomplete",
      folder.path,
      `Nothing defines this model. Add ${nameOf(ownPath)} or a .pbip file.`,
    );
  }
}

function checkBaseModel(folder: Folder, pbip: string): void {
  const models = reportsListedIn(folder, pbip)?.map(({ path }) => localModelOf(folder, pbip, path));
  if (!models || models.includes(null)) return;
  const [model, ...others] = new Set(models);
  if (!model || others.length > 0) {
    report(folder, "power-bi-invalid", pbip, "List at least one report here, and only reports that share one model.");
    return;
  }
  checkModelFolder(folder, model);
  for (const path of folder.files.keys()) {
    if (nameOf(path) !== "definition.pbism" || parentOf(path) === model) continue;
    report(folder, "power-bi-invalid", path, `${nameOf(pbip)} leads to ${nameOf(model)}. Move this other model out.`);
  }
}

function localModelOf(folder: Folder, pbip: string, reportPath: string): string | null {
  const path = `${reportPath}/definition.pbir`;
  if (!reportPath.startsWith(`${folder.path}/`) || !folder.files.has(path)) {
    return report(
      folder,
      "power-bi-invalid",
      pbip,
      `${folder.path}/ has no report at ${reportPath}. Correct the path.`,
    );
  }
  const definition = readJson(folder, path);
  if (!definition) return null;
  const reference = dig(definition.value, "datasetReference");
  const relative = Object.keys(reference ?? {}).length === 1 ? dig(reference, "byPath", "path") : null;
  const model = typeof relative === "string" && !relative.includes("\\") ? resolvePath(reportPath, relative) : "";
  if (model.startsWith(`${folder.path}/`) && folder.files.has(`${model}/definition.pbism`)) return model;
  const message = `Point datasetReference, with byPath alone, at a model in ${folder.path}/ that has its definition.pbism.`;
  return report(folder, "power-bi-invalid", path, message, "datasetReference");
}
