import type { Project } from "../../../shared/project/model.ts";
import type {
  CataloguePage,
  CatalogueQuery,
  Consent,
  Health,
  HistoryEntry,
  Report,
  Selection,
  TestRun,
} from "../../../shared/workspace/model.ts";
import type { ProjectFolders } from "../data-folder.ts";
import type { FabricAccess } from "../fabric/fabric-access.ts";
import type { Previewer } from "../preview/previewer.ts";
import type { TrustScope } from "../trust.ts";
import type { Work } from "../work.ts";

/** What a host gives a workspace. */
export interface WorkspaceContext extends TrustScope {
  readonly folders: ProjectFolders;
  /** The host closes it. */
  readonly remote: FabricAccess;
  /** The saved files, as they are now. */
  project(): Promise<Project>;
  /** Asked for late, since a Build needs no engine. */
  previewer(): Promise<Previewer>;
}

/** A place where a project is installed and run. A selection that matches nothing is refused. */
export interface Workspace {
  /** Installs the declarations, and evaluates nothing. */
  build(selection: Selection, work: Work, consent?: Consent | null): Promise<Report>;
  /** Fills the installed Tables, and runs no Assumption. `onlyStale` passes over those whose inputs are as they were. */
  load(selection: Selection, options: { readonly onlyStale: boolean }, work: Work): Promise<Report>;
  /** Runs the installed Assumptions and Tests, and loads nothing. `limit` is the most rows to give of each. */
  test(selection: Selection, options: { readonly limit: number }, work: Work): Promise<TestRun[]>;
  health(): Promise<Health>;
  /** The latest 100 runs of one Assumption or Test, the oldest first. */
  history(id: string): Promise<HistoryEntry[]>;
  catalogue(query: CatalogueQuery): Promise<CataloguePage>;
  /** Forgets whatever it remembers of its records. */
  refresh?(): void;
  /** Tells of changes that other processes make, until it is closed. */
  watch(onChange: () => void): void;
  close(): void;
}
