import { itemIdOf } from "../../../../shared/document/identity.ts";
import { inputKey } from "../../../../shared/preview/inputs.ts";
import type { Settings } from "../../../../shared/preview/settings.ts";
import type { InstalledObject } from "../../../../shared/workspace/objects.ts";
import { sha256 } from "../hashes.ts";

const EXTERNAL = "External/";

/** What one run of an Assumption or Test rested on. Its result is stale once any of that differs. */
export interface RunBasis {
  /** The version of each thing that it read, by id. */
  readonly reads: Readonly<Record<string, string | null>>;
  readonly settings: string;
}

/** Text that changes whenever the rows read through an id may. Null where a failed Load has left them out of date. */
export type VersionOf = (id: string) => string | null;

/** How a table's rows stand. */
export interface LoadMark {
  /** Orders the loads, whatever the clock does. */
  readonly sequence: number;
  /** Whether a later Load failed, or was blocked, and so left these rows. */
  readonly isLeftOver: boolean;
}

/** `loads` is by `inputKey`, or a Folder's id. A Table has its own version, and a View adds its sources' to its own. */
export function versionsOf(
  objects: ReadonlyMap<string, InstalledObject>,
  loads: ReadonlyMap<string, LoadMark>,
): VersionOf {
  const known = new Map<string, string | null>();

  function workOut(id: string): string | null {
    const object = objects.get(id);
    const marks = (object ? [id] : outsideKeys(id)).flatMap((key) => loads.get(key) ?? []);
    if (marks.some(({ isLeftOver }) => isLeftOver)) return null;
    if (marks.length > 0 || !object) return marks.map(({ sequence }) => sequence).join();
    const sources = object.kind === "Table" || object.kind === "Folder" ? [] : object.reads.map(versionOf);
    return sources.includes(null) ? null : sha256(JSON.stringify([object.generation, sources]));
  }

  function versionOf(id: string): string | null {
    if (!known.has(id)) {
      // Narrowed Builds can leave a cycle among the installed objects, which ends here.
      known.set(id, "");
      known.set(id, workOut(id));
    }
    return known.get(id) ?? null;
  }

  return versionOf;
}

/** A name that nothing installed has is outside the project, even one of two parts. It is loaded once for each dialect. */
function outsideKeys(id: string): string[] {
  const owner = id.startsWith(EXTERNAL) ? EXTERNAL : `${itemIdOf(id)}/`;
  const name = id.slice(owner.length).replace(/^Tables\//, "");
  return (["spark", "tsql"] as const).map((dialect) => inputKey({ kind: "External", id, name, dialect }));
}

/** The settings that can change a verdict with no Load. */
export function settingsVersion({ asOf, collation }: Settings): string {
  return JSON.stringify([asOf, collation]);
}

/** The basis of a run that read these ids. */
export function basisOf(ids: readonly string[], versionOf: VersionOf, settings: Settings): RunBasis {
  return { reads: Object.fromEntries(ids.map((id) => [id, versionOf(id)])), settings: settingsVersion(settings) };
}

/** Whether all that a run read is as it was, and none of it is left over from before a failed Load. */
export function readsHold({ reads }: RunBasis, versionOf: VersionOf): boolean {
  return Object.entries(reads).every(([id, version]) => version !== null && version === versionOf(id));
}
