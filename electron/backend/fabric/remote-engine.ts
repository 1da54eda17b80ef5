import type { WorkspaceConfig } from "../../../shared/fabric/config.ts";
import type { Cell, Column } from "../../../shared/preview/result.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import type { Outcome } from "../preview/outcome.ts";
import type { Work } from "../work.ts";

/** All that one remote request works with. */
export interface RemoteRun extends Work {
  readonly root: string;
  readonly project: Project;
  readonly config: WorkspaceConfig;
}

export interface RemoteCheck {
  /** An Assumption or a Test, perhaps unsaved. */
  readonly document: ProjectDocument;
  /** For Python: the text of each `lib/` module that it imports, by project path. */
  readonly helpers: Readonly<Record<string, string>>;
  readonly limit: number;
  readonly allowWrites: boolean;
}

/** Rows to read of one table, view or shortcut. */
export interface TableRead {
  /** The item whose engine reads it. */
  readonly itemId: string;
  /** Schema and object, or the three or four parts of an outside name. */
  readonly parts: readonly string[];
  readonly limit: number;
  readonly filter: string | null;
}

export interface TableRows {
  /** With their real types, in the dialect's names. */
  readonly columns: readonly Column[];
  /** Exact, and spelled as every preview's cells are. */
  readonly rows: readonly (readonly Cell[])[];
  /** Of all the rows that pass the filter. */
  readonly rowCount: number;
}

/** A Warehouse's, a Lakehouse's or a semantic model's engine. It throws a `Halt` for a fault in the user's text. */
export interface RemoteEngine {
  judge(run: RemoteRun, check: RemoteCheck): Promise<Outcome>;
  read(run: RemoteRun, table: TableRead): Promise<TableRows>;
  /** Frees what it holds in Fabric. Never fails. */
  close(): Promise<void>;
}
