import type {
  CataloguePage,
  CatalogueQuery,
  Consent,
  Health,
  HistoryEntry,
  Report,
  Selection,
  TestRun,
} from "../workspace/model.ts";

/** Build, Load and Test, and what they have recorded. `workspace` is `LOCAL_WORKSPACE` or a config's path. */
export interface WorkspaceRequests {
  build(channel: string, workspace: string, selection: Selection, consent: Consent | null): Promise<Report | null>;
  load(channel: string, workspace: string, selection: Selection, onlyStale: boolean): Promise<Report | null>;
  /** `limit` is the most rows to give of each result. */
  test(channel: string, workspace: string, selection: Selection, limit: number): Promise<readonly TestRun[] | null>;
  describeHealth(workspace: string): Promise<Health>;
  /** Forgets what was read of a Fabric workspace, so that it is read again. */
  refreshWorkspace(workspace: string): Promise<void>;
  listHistory(workspace: string, id: string): Promise<readonly HistoryEntry[]>;
  readCatalogue(workspace: string, query: CatalogueQuery): Promise<CataloguePage>;
}
