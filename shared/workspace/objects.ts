import type { DocumentKind } from "../document/kinds.ts";
import type { CatalogueRow } from "./catalogue.ts";

/** Something that a Build installs: a document, a shortcut, a programmable or a file under lib/. */
export interface BuildObject {
  readonly id: string;
  readonly itemId: string;
  /** `Schema.Object`, or a file's path within its item. */
  readonly name: string;
  readonly kind: DocumentKind | "Shortcut" | "Programmable" | "File";
  readonly path: string;
  /** Changes with its file, and with the helpers that it imports. */
  readonly signature: string;
  /** The ids of the objects that it depends on directly. A logical shortcut depends on its target. */
  readonly upstream: readonly string[];
  /** Those, and the ids of whatever else its body names, `External/<name>` among them. */
  readonly reads: readonly string[];
  /** The paths of the modules under lib/ that it imports, directly or not. */
  readonly helpers: readonly string[];
}

/** The catalogue's tables that say what is declared. */
export const DECLARED_TABLES = ["TestDictionary", "Registry", "Dependency"] as const;

/** An object's rows in those tables, less the columns that hold times. */
export type DeclaredRows = Readonly<Record<(typeof DECLARED_TABLES)[number], readonly CatalogueRow[]>>;

/** An object as the project's files have it now. */
export interface DeclaredObject extends BuildObject {
  readonly rows: DeclaredRows;
  /** A row can change while the signature does not, as when a Description refers to another file's. */
  readonly rowsHash: string;
  readonly prohibitsRebuild: boolean;
}

/** An object as a workspace has it. */
export interface InstalledObject extends BuildObject {
  /** That of the Build which last installed or rebuilt it. */
  readonly generation: number;
  readonly rowsHash: string;
}
