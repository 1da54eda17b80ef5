import { FILE_START } from "../../document/finding.ts";
import { foldCase } from "../../document/spelling.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { checkLogicalName } from "../files/names.ts";
import type { ItemIndex } from "../item-index.ts";
import { isPowerBiPath, NO_ITEM, type Owner } from "../layout.ts";
import type { Problem } from "../model.ts";
import { byPath } from "../order.ts";
import { locate } from "../problems.ts";
import { nameOf, report, requireText, type Folder } from "./folder.ts";
import { checkModelFolder, checkNeighbours, checkStandaloneModel, reportAddon } from "./models.ts";
import { checkProjectFiles, checkReport } from "./reports.ts";

const POLICY = "PowerBI/policy.tmdl";
const ANNOTATIONS = "PowerBI/annotations";
const IN_VALIDATIONS = /^[^/]+\/[^/]+\/(?:assumptions|tests)(?:\/|$)/;

/** Checks how Power BI projects and standalone models are put together. What their TMDL says is not judged. */
export function checkPowerBi(indexes: readonly ItemIndex[]): Problem[] {
  const items = indexes.filter(({ id }) => id === NO_ITEM || id.startsWith("SemanticModel/"));
  const entries = items
    .flatMap((item) => [...item.files.values()])
    .filter(({ path, isFolder }) => isPowerBiPath(path) && (isFolder || !IN_VALIDATIONS.test(path)))
    .toSorted(byPath);
  const models = items.flatMap((item) => item.definitions);
  const problems: Problem[] = [];
  const entriesByHome = new Map<string, FileFacts[]>(models.map(({ home }) => [home, []]));
  for (const entry of entries) {
    const home = entry.path.split("/", 2).join("/");
    if (home === entry.path) continue;
    const siblings = entriesByHome.get(home) ?? [];
    siblings.push(entry);
    entriesByHome.set(home, siblings);
  }
  const policy = entries.find(({ path, isFolder }) => path === POLICY && !isFolder);
  const [projectsByName, reportsByName] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, within] of entriesByHome) {
    const files = new Map(within.filter(({ isFolder }) => !isFolder).map((file) => [file.path, file]));
    const folder = { path, files, problems };
    if (path.startsWith("SemanticModel/")) checkStandaloneModel(folder, policy !== undefined);
    else if (path !== ANNOTATIONS) {
      checkUnique(folder, path, projectsByName);
      const reports = new Set(within.flatMap((entry) => reportsAround(entry.path)));
      for (const each of reports) checkReportName(folder, each, reportsByName);
      checkProject(
        folder,
        models.filter(({ home }) => home === path),
        reports,
      );
    } else if (models.length > 0) checkAnnotations(folder);
  }
  // Weaver looks at what models share only if there is one.
  const shared: Folder = { path: "PowerBI", files: new Map(), problems };
  if (models.length > 0 && policy) requireText(shared, policy);
  const addon = entries.find(({ path, isFolder }) => path === "SemanticModel/addon.yml" && !isFolder);
  if (models.length > 0 && addon) reportAddon(shared, addon.path);
  return problems;
}

function reportsAround(path: string): string[] {
  return [...path.matchAll(/\.Report(?=\/|$)/g)].map((match) => path.slice(0, match.index + match[0].length));
}

function checkReportName(folder: Folder, path: string, seen: Map<string, string>): void {
  const name = nameOf(path).slice(0, -".Report".length);
  folder.problems.push(...locate(checkLogicalName(name, FILE_START), { path }));
  checkUnique(folder, path, seen);
}

function checkUnique(folder: Folder, path: string, seen: Map<string, string>): void {
  const name = nameOf(path);
  const rival = seen.get(foldCase(name));
  if (rival === undefined) seen.set(foldCase(name), path);
  else
    report(folder, "name-collision", path, `${rival} has the same name, and Weaver ignores case. Rename one of them.`);
}

function checkProject(folder: Folder, models: readonly Owner[], reports: ReadonlySet<string>): void {
  const modelFolders = new Map(models.map(({ name }) => [name, `${folder.path}/${name}.SemanticModel`]));
  for (const { name, definition } of models) {
    const file = folder.files.get(definition ?? "");
    if (definition?.endsWith(".SemanticModel")) {
      modelFolders.set(name, definition);
      checkModelFolder(folder, definition);
    } else if (file) requireText(folder, file);
  }
  checkProjectFiles(folder, reports);
  for (const path of reports) checkReport(folder, path, modelFolders);
  if (models.length === 0) return;
  checkNeighbours(
    folder,
    [...folder.files.values()].filter(({ path }) => !path.includes(".Report/")),
  );
}

function checkAnnotations(folder: Folder): void {
  for (const path of folder.files.keys()) {
    const [, namespace] = /^([^/]+?)__[^/]+\.py$/.exec(path.slice(ANNOTATIONS.length + 1)) ?? [];
    if (namespace === undefined) {
      report(
        folder,
        "stray-file",
        path,
        `Weaver allows only Namespace__Name.py files in ${ANNOTATIONS}/. Rename or remove this.`,
      );
    } else if (foldCase(namespace) === "weaver") {
      report(folder, "reserved-name", path, "Weaver keeps this namespace for its own annotations. Choose another.");
    }
  }
}
