import type { DocumentKind } from "../../../../shared/document/kinds.ts";
import type { Span } from "../../../../shared/text.ts";

/** A column, with Spark's name for its type. This file mirrors resources/runner/selvedge_runner/protocol.py. */
export interface Field {
  readonly name: string;
  readonly type: string;
}

export interface TableInput {
  /** As the item knows it. */
  readonly name: string;
  /** Its database and table in the session. */
  readonly sparkName: readonly [string, string];
  /** Parquet. Null for a table with no rows. */
  readonly file: string | null;
  readonly columns: readonly Field[];
  readonly businessColumns: readonly string[];
  readonly primaryKey: readonly string[];
}

export interface FolderInput {
  readonly name: string;
  readonly directory: string;
}

/** A Python document, and what it can import besides its item's files. */
export interface Program {
  readonly itemFolder: string;
  readonly file: string;
  /** It need not be saved. */
  readonly text: string;
  readonly sqlTables: readonly string[];
  readonly withoutModule: readonly string[];
  /** `source` is the target of a logical one. */
  readonly shortcuts: readonly { readonly name: string; readonly type: string; readonly source: string | null }[];
}

/** What a header says about the result. */
export interface Contract {
  readonly kind: DocumentKind;
  readonly name: string;
  readonly primaryKey: readonly string[];
  readonly schema: readonly Field[] | null;
  readonly identity: string | null;
  readonly isIncremental: boolean;
  readonly fileKeys: readonly string[];
}

/** Either `program` or `statements` is run. */
export interface Job {
  readonly itemId: string;
  readonly contract: Contract;
  readonly program: Program | null;
  readonly statements: readonly { readonly sql: string; readonly isResult: boolean }[];
  readonly tables: readonly TableInput[];
  readonly folders: readonly FolderInput[];
  readonly now: string;
  /** Becomes a Folder's directory, or a Parquet file whose columns are c0, c1 and so on. */
  readonly output: string;
}

export interface Done {
  readonly kind: "done";
  /** `storedType` differs from `type` where Parquet cannot hold that. */
  readonly columns: readonly (Field & { readonly storedType: string })[];
  readonly fileCount?: number;
  /** The project's files that Python imported. */
  readonly modules?: readonly string[];
  readonly readsClock?: boolean;
}

export interface Fault {
  readonly verdict: "error" | "unsupported";
  readonly message: string;
  readonly traceback: string;
  /** In the program's own file, from 1. */
  readonly line?: number | null;
  readonly statement?: number;
  /** In that statement, in code points. */
  readonly place?: Span | null;
}

export type Answer =
  | Done
  | (Fault & { readonly kind: "failure" })
  /** It read something that it was not given. The fault stands if the project has no such thing. */
  | (Fault & { readonly kind: "needs"; readonly area: "table" | "folder"; readonly parts: readonly string[] })
  /** A cached input was replaced before it could be read. */
  | { readonly kind: "gone" };

export type ToRunner =
  | { readonly kind: "job"; readonly number: number; readonly job: Job }
  | { readonly kind: "cancel"; readonly number: number };

export type FromRunner =
  | { readonly kind: "ready" }
  | { readonly kind: "output"; readonly text: string }
  | { readonly kind: "answer"; readonly answer: Answer };
