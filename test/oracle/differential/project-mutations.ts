import { DEPOT_TMDL, desktopProject } from "../../support/check-power-bi.ts";
import type { Files } from "../../support/check-project.ts";
import { editFile, pickFile, replaceOne, type Mutation, type Random } from "./mutation.ts";

const [OPS, LAND] = ["Warehouse/Ops", "Lakehouse/Land"];
const FOLDERS =
  "Tables Files lib tests assumptions schemas programmables notes _ignore Assumptions old.Report .pbi".split(" ");
const STRAYS = `README.md .gitkeep .DS_Store draft.sql.orig _ignore/Draft.sql __init__.py alias.yml addon.yml run.sql
  query.dax extension.tmdl shortcuts.py shortcuts.yml lib tests Tables model.bim notes.json`.split(/\s+/);
const NAMES =
  "Parcel.Depot Parcel.Parcel Parcel.Event Parcel.Scan Parcel.Raw Parcel.Rule Land.Event Ops.Depot Far.Rate parcel.Other New.Thing _.Log".split(
    " ",
  );
const TARGET_PLACES = [
  OPS,
  `${LAND}/Tables`,
  `${LAND}/Tables`,
  `${LAND}/Files`,
  LAND,
  "Warehouse/Mart",
  "Warehouse/_weaver",
];

function foldersOf(files: Files): string[] {
  const above = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  return [...new Set(Object.keys(files).flatMap(above))];
}

/** Null where a disk could not hold the result, as a file would also be a folder. */
function add(files: Files, added: Files): Files | null {
  const all = { ...files, ...added };
  return foldersOf(all).some((folder) => typeof all[folder] === "string") ? null : all;
}

function isWithin(path: string, root: string): boolean {
  return path === root || path.startsWith(`${root}/`);
}

function without(files: Files, root: string): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => !isWithin(path, root)));
}

function copied(files: Files, from: string, to: string): Files {
  const below = Object.entries(files).filter(([path]) => isWithin(path, from));
  return Object.fromEntries(below.map(([path, text]) => [to + path.slice(from.length), text]));
}

function moved(files: Files, from: string, to: string): Files | null {
  return add(without(files, from), copied(files, from, to));
}

function pickPath(files: Files, random: Random): string {
  return random.pick([...Object.keys(files), ...foldersOf(files), OPS]);
}

function pickPlace(files: Files, random: Random): string {
  const folder = random.pick([...foldersOf(files).map((path) => `${path}/`), ""]);
  return random.below(3) === 0 ? `${folder}${random.pick(FOLDERS)}/` : folder;
}

function recased(path: string, random: Random): string {
  return path.replace(/[^/]+$/, (name) =>
    replaceOne(name, random, /[a-z]+/gi, (word) => random.pick([word.toUpperCase(), word.toLowerCase()])),
  );
}

function deletePath(files: Files, random: Random): Files {
  return without(files, pickPath(files, random));
}

function movePath(files: Files, random: Random): Files | null {
  const from = pickPath(files, random);
  return moved(files, from, pickPlace(files, random) + from.replace(/.*\//, ""));
}

function renamePath(files: Files, random: Random): Files | null {
  const from = pickPath(files, random);
  const [written, replacement] = random.pick<[RegExp, string]>([
    [/\.(?=[^/.]+\.\w+$)/, "__"],
    [/__/, "."],
    [/\.yml$/, ".yaml"],
    [/\.\w+$/, ".txt"],
    [/$/, ".bak"],
    [/$/, "2"],
    [/(?=\.\w+$)/, " copy"],
  ]);
  return written.test(from) ? moved(files, from, from.replace(written, replacement)) : null;
}

function recasePath(files: Files, random: Random): Files | null {
  const from = pickPath(files, random);
  return moved(files, from, recased(from, random));
}

function duplicatePath(files: Files, random: Random): Files | null {
  const from = pickPath(files, random);
  const to = random.pick([recased(from, random), `${from}2`, pickPlace(files, random) + from.replace(/.*\//, "")]);
  return add(files, copied(files, from, to));
}

function addStrayFile(files: Files, random: Random): Files | null {
  return add(files, { [pickPlace(files, random) + random.pick(STRAYS)]: random.pick(["", "# Notes.\n"]) });
}

function addEmptyFolder(files: Files, random: Random): Files | null {
  const items = [
    "Warehouse/New",
    "Lakehouse/Ops",
    "Warehouse/_Weaver",
    "SemanticModel/Bare",
    "Report/R",
    "PowerBI/Bare",
  ];
  return add(files, { [random.pick([pickPlace(files, random) + random.pick(FOLDERS), random.pick(items)])]: null });
}

function view(item: string, name: string, keys: string): Files {
  const header = `View ID: ${name}\nLineage: Derived.\n${keys}`;
  return { [`${item}/${item === LAND ? "Tables/" : ""}${name}.sql`]: `/*\n${header}\n*/\nselect 1 as Id;\n` };
}

/** Three Views that depend on, and borrow their text from, one another at random: sometimes in a cycle. */
function addLinkedViews(files: Files, random: Random): Files | null {
  const item = random.pick([OPS, LAND]);
  const names = ["Link.A", "Link.B", "Link.C"];
  const views = names.map((name) => {
    const others = names.filter((other) => other !== name);
    const description = random.below(3) === 0 ? `$${random.pick(others)}` : "A link.";
    return view(item, name, `Description: ${description}\nDependencies: [${random.pick([...others, ""])}]`);
  });
  return add(files, Object.assign({}, ...views));
}

function addReader(files: Files, random: Random): Files | null {
  const name = random.pick(NAMES);
  const keys = random.pick([
    `Description: Reads.\nDependencies: [${name}]`,
    `Description: $${random.pick(["", `${random.pick(TARGET_PLACES)}/`])}${name}\nDependencies: []`,
  ]);
  return add(files, view(random.pick([OPS, LAND]), random.pick(["New.Reader", random.pick(NAMES)]), keys));
}

function addShortcut(files: Files, random: Random): Files | null {
  const existing = Object.keys(files).filter((path) => /^\w+\/\w+\/(?:\w+\/)?\w+(?:\.|__)\w+\.(?:sql|py)$/.test(path));
  const targets = existing.map((path) => path.replace(/\.\w+$|(?:assumptions|tests)\//g, "").replace("__", "."));
  const invented = `${random.pick(TARGET_PLACES)}/${random.pick(NAMES)}`;
  const target = random.below(3) === 0 ? invented : random.pick([...targets, invented]);
  const name = random.pick(["New.Thing", random.pick(NAMES)]);
  const targetType = random.pick(["logical", "logical", "physical"]);
  const item = random.pick([OPS, LAND, "Warehouse/Mart"]);
  if (item !== LAND) return add(files, { [`${item}/shortcuts.yml`]: `${targetType}:\n  ${item}/${name}: ${target}\n` });
  const line = random.pick([
    `${name.replace(".", "__")} = Shortcut("${random.pick(["table", "table", "folder"])}", "${targetType}", "${target}")`,
    `${name.split(".")[0]} = Shortcut("schema", "physical", "Lakehouse/Far/dbo")`,
  ]);
  return add(files, { [`${LAND}/shortcuts.py`]: `${files[`${LAND}/shortcuts.py`] ?? ""}${line}\n` });
}

function addSchemaOrProcedure(files: Files, random: Random): Files | null {
  const item = random.pick([OPS, OPS, LAND]);
  const schema = random.pick(["Parcel", "parcel", "Archive", "New", "_", "Two words"]);
  const name = `${schema}.${random.pick(["Tidy", "tidy", "Depot"])}`;
  return add(
    files,
    random.pick([
      { [`${item}/schemas/${schema}.yml`]: `Schema ID: ${schema}\n` },
      { [`${item}/programmables/${name}.sql`]: `create or alter procedure ${name} as select 1` },
    ]),
  );
}

function addHelpers(files: Files, random: Random): Files | null {
  const imports = [
    "from . import deep",
    "from .deep import x",
    "import lib.deep",
    "from lib import deep",
    "import deep",
    "from ..lib.deep import *",
    "",
  ];
  const deep = random.pick(["x = 1\n", "def broken(:\n"]);
  return add(files, { [`${LAND}/lib/dates.py`]: `${random.pick(imports)}\n`, [`${LAND}/lib/deep.py`]: deep });
}

function addPowerBi(files: Files, random: Random): Files | null {
  const model = random.pick(["Fleet", "Fleet", "Sales", "sales"]);
  const folder = random.pick([
    "PowerBI/Fleet",
    "PowerBI/Sales",
    "PowerBI/Fleet/src",
    "PowerBI",
    `SemanticModel/${model}`,
  ]);
  const saved = desktopProject(folder, model, random.pick([model, "Overview"]));
  const parts = random.pick([saved, saved, saved, { [`${folder}/${model}.tmdl`]: DEPOT_TMDL }]);
  const changed = random.pick([null, damageJson, damageJson, deletePath, addStrayFile, recasePath])?.(parts, random);
  return add(files, changed ?? parts);
}

function damageJson(files: Files, random: Random): Files | null {
  const path = pickFile(files, random, /\.pbi(?:p|r|sm)$/);
  const connection = '{"datasetReference":{"byConnection":{"connectionString":"Data Source=x"}}}';
  if (path !== null && random.below(3) === 0) return { ...files, [path]: random.pick(["", "[]", "null", connection]) };
  return editFile(files, random, /\.pbi(?:p|r|sm)$/, (text) =>
    replaceOne(text, random, /"[^"]*"/g, (written) =>
      random.pick([
        "1",
        '""',
        '"other"',
        `"./${written.slice(1)}`,
        `"/${written.slice(1)}`,
        `${written.slice(0, -1)}/"`,
      ]),
    ),
  );
}

/** Changes to which files there are, where they are, and how they refer to each other. */
export const PROJECT_MUTATIONS: readonly Mutation[] = [
  deletePath,
  movePath,
  renamePath,
  recasePath,
  duplicatePath,
  addStrayFile,
  addEmptyFolder,
  addLinkedViews,
  addReader,
  addShortcut,
  addShortcut,
  addSchemaOrProcedure,
  addHelpers,
  addPowerBi,
  addPowerBi,
];
