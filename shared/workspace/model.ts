import type { Cell, Column, PreviewResult } from "../preview/result.ts";
import type { Problem } from "../project/model.ts";

/** The workspace that needs nothing. Any other is named by its config's path. */
export const LOCAL_WORKSPACE = "local";

/** An empty list does not narrow. */
export interface Selection {
  /** Such as `Warehouse/Ops`. */
  readonly items: readonly string[];
  /** Exact `Schema.Object` names. */
  readonly names: readonly string[];
}

export const EVERYTHING: Selection = { items: [], names: [] };

/** What a Build or a Load did with one object. */
export interface ObjectReport {
  readonly id: string;
  /** Null where no file declares it any more. */
  readonly path: string | null;
  readonly outcome:
    | "installed"
    | "rebuilt"
    | "removed"
    | "loaded"
    | "unchanged"
    | "failed"
    /** Data that it needs is not to be had. */
    | "blocked"
    /** It is not this workspace's to do, such as a Table with no load. */
    | "skipped";
  readonly message: string | null;
  /** The rows that a Load wrote. */
  readonly rowCount?: number;
}

/** Data that a Build would destroy. */
export interface Loss {
  readonly action: string;
  /** The object, as the plan names it. */
  readonly id: string;
  readonly detail: string;
}

/** Why a Build has not gone ahead. */
export interface Confirmation {
  /** What the user has to type. */
  readonly workspaceName: string;
  readonly losses: readonly Loss[];
  /** Stands for these losses. */
  readonly digest: string;
}

/** The user's word that a Build may destroy data. */
export interface Consent {
  readonly name: string;
  /** That of the losses that were shown: any others are asked about again. Null agrees to whatever the plan holds. */
  readonly digest: string | null;
}

export interface Report {
  /** Set where nothing was built, for want of consent. */
  readonly confirmation?: Confirmation;
  readonly ok: boolean;
  readonly objects: readonly ObjectReport[];
  /** Check's errors, where they stopped a Build before it changed anything. */
  readonly problems?: readonly Problem[];
}

/** One run of an installed Assumption or Test. Its spans are in `text`, which the file may no longer hold. */
export interface TestRun {
  readonly id: string;
  readonly path: string;
  readonly text: string;
  readonly result: PreviewResult;
}

/** Weaver's `Result`, for a validation. */
export type TestOutcome = "Pending" | "Succeeded" | "Failed" | "Error" | "Blocked";

/** One recorded run. Times are ISO 8601, in UTC. */
export interface HistoryEntry {
  readonly outcome: TestOutcome;
  readonly failureCount: number | null;
  readonly message: string | null;
  /** Set on an `Error` that means only that this machine cannot run it. */
  readonly isNotRunHere: boolean;
  readonly completedAt: string | null;
  readonly milliseconds: number | null;
}

/** Where an installed Assumption or Test stands. */
export interface Status extends HistoryEntry {
  readonly id: string;
  /** Null where its file has gone since the Build. */
  readonly path: string | null;
  /** Whether its file, or a helper that it imports, differs from what was installed. */
  readonly isChanged: boolean;
  /** Whether what it reads, or a setting that bears on it, has changed since it ran. */
  readonly isStale: boolean;
}

/** How the runs of one day, in UTC, came out. */
export interface DayTotals {
  /** `YYYY-MM-DD` */
  readonly day: string;
  readonly succeeded: number;
  readonly failed: number;
  /** `Error` and `Blocked`. */
  readonly notJudged: number;
}

export interface Health {
  /** Null where nothing has been built. */
  readonly builtAt: string | null;
  readonly statuses: readonly Status[];
  /** The latest 30 days that had a run, the oldest first. */
  readonly days: readonly DayTotals[];
}

export const CATALOGUE_TABLES = ["TestDictionary", "Registry", "Dependency", "TestStatus", "Log"] as const;

export type CatalogueTable = (typeof CATALOGUE_TABLES)[number];

export interface CatalogueQuery {
  readonly table: CatalogueTable;
  /** Keeps the rows that hold this text in any column, ignoring case. */
  readonly filter: string;
  /** Null gives every row. */
  readonly limit: number | null;
}

/** In the order of its key, but for the Log, which has the latest first. */
export interface CataloguePage {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  readonly hasMore: boolean;
}
