import { dig, nameOf, parentOf, readJson, report, resolvePath, type Folder } from "./folder.ts";

/** The reports that a .pbip file names. Null, with the reason reported, where it does not name them properly. */
export function reportsListedIn(folder: Folder, pbip: string): { path: string; written: string }[] | null {
  const project = readJson(folder, pbip);
  if (!project) return null;
  const artifacts = dig(project.value, "artifacts");
  const paths = Array.isArray(artifacts) ? artifacts.map((artifact) => dig(artifact, "report", "path")) : [null];
  const relative = paths.filter((path) => typeof path === "string").filter((path) => /^[^/\\][^\\]*$/.test(path));
  if (relative.length === paths.length) {
    return relative.map((written) => ({ path: resolvePath(parentOf(pbip), written), written }));
  }
  const message =
    'Write artifacts as a list of { "report": { "path": "Name.Report" } }, each path relative and with /.';
  return report(folder, "power-bi-invalid", pbip, message, "artifacts");
}

/** Every report that a project's .pbip files name is one of its own. */
export function checkProjectFiles(folder: Folder, reports: ReadonlySet<string>): void {
  for (const pbip of [...folder.files.keys()].filter((path) => path.endsWith(".pbip"))) {
    for (const { path, written } of reportsListedIn(folder, pbip) ?? []) {
      if (reports.has(path)) continue;
      report(
        folder,
        "power-bi-invalid",
        pbip,
        `${folder.path}/ has no report at ${written}. Correct the path.`,
        written,
      );
    }
  }
}

/** A report has a connection, or a model of its project: the one of its own name, or else the one at its path. */
export function checkReport(folder: Folder, path: string, modelFolders: ReadonlyMap<string, string>): void {
  const definitionPath = `${path}/definition.pbir`;
  const definition = readJson(folder, definitionPath);
  if (!definition) return;
  const reference = dig(definition.value, "datasetReference");
  const relative = dig(reference, "byPath", "path");
  const source = relative ?? dig(reference, "byConnection", "connectionString");
  if (Object.keys(reference ?? {}).length !== 1 || typeof source !== "string" || source === "") {
    const message = "Give datasetReference either byPath with a path, or byConnection with a connectionString.";
    report(folder, "power-bi-invalid", definitionPath, message, "datasetReference");
    return;
  }
  if (source !== relative || modelFolders.has(nameOf(path).slice(0, -".Report".length))) return;
  if ([...modelFolders.values()].includes(resolvePath(path, source))) return;
  const message = `${folder.path}/ has no model at ${source}. Correct the path, name the report after a model, or use byConnection.`;
  report(folder, "unknown-model", definitionPath, message, source);
}
