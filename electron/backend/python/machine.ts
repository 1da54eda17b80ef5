import { lstat, readdir, realpath } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isInProject } from "../outside-project.ts";
import { usualPlaces, type UsualPlaces } from "./usual-places.ts";

/** A process's environment variables. */
export type Variables = Readonly<Record<string, string>>;

/** Where programs are looked for, and what they are started with. */
export interface Machine {
  readonly dataFolder: string;
  /** The real path of the project, from which nothing is run. */
  readonly root: string | null;
  readonly variables: Variables;
  readonly usual: UsualPlaces;
}

export const WINDOWS = process.platform === "win32";

/** These would load other code into Python, or send the work to another Spark than the one that was found. */
const REDIRECTING = /^(?:PYTHON(?:PATH|HOME|STARTUP|INSPECT)|PYSPARK_.*|SPARK_.*|(?:HADOOP|YARN)_CONF_DIR|CLASSPATH)$/i;

/** This machine, with no folder of the project's on the PATH, as an active `.venv` or `npm run` would put there. */
export async function describeMachine(
  dataFolder: string,
  root: string | null,
  inherited: NodeJS.ProcessEnv = process.env,
): Promise<Machine> {
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(inherited)) {
    if (value !== undefined && !REDIRECTING.test(name)) variables[WINDOWS ? name.toUpperCase() : name] = value;
  }
  variables.PATH = (await outsideProject(root, pathOf(variables))).join(delimiter);
  return { dataFolder, root, variables, usual: usualPlaces(process.platform, variables) };
}

/** The folders on the PATH, in order. */
export function pathOf(variables: Variables): string[] {
  return (variables.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
}

/** The programs of those names in those folders, in the folders' order. A `*` stands for every folder at its level. */
export async function findPrograms(machine: Machine, folders: readonly string[], name: RegExp): Promise<string[]> {
  const expanded = (await Promise.all(folders.map(expand))).flat();
  const found = await Promise.all(
    expanded.map(async (folder) =>
      (await namesIn(folder))
        .filter((entry) => name.test(WINDOWS ? (/^(.*)\.exe$/i.exec(entry)?.[1] ?? "") : entry))
        .map((entry) => join(folder, entry)),
    ),
  );
  return withoutAliases(await outsideProject(machine.root, found.flat()));
}

/** Leaves out the places that are the project's, and relative ones, which may be. */
export async function outsideProject(root: string | null, places: readonly string[]): Promise<string[]> {
  const absolute = places.filter((place) => isAbsolute(place));
  const inside = await Promise.all(absolute.map((place) => isInProject(root, place)));
  return absolute.filter((_, index) => !inside[index]);
}

/** Whether anything is at a path. */
export function exists(place: string): Promise<boolean> {
  return lstat(place).then(
    () => true,
    () => false,
  );
}

/** The folder counts too, as a virtual environment's Python is a link to another's. */
async function withoutAliases(programs: readonly string[]): Promise<string[]> {
  const keys = await Promise.all(programs.map(async (one) => `${await resolved(dirname(one))} ${await resolved(one)}`));
  return programs.filter((_, index) => keys.indexOf(keys[index] ?? "") === index);
}

function resolved(place: string): Promise<string> {
  return realpath(place).catch(() => place);
}

async function expand(pattern: string): Promise<string[]> {
  const [parent = "", rest] = pattern.split("*");
  if (rest === undefined) return [pattern];
  return (await namesIn(parent)).map((entry) => join(parent, entry, rest));
}

/** The highest version first. */
async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((): string[] => []);
  return names.toSorted((one, other) => other.localeCompare(one, "en", { numeric: true }));
}
