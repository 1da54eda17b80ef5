/** What Selvedge needs of a Weaver workspace config. */
export interface WorkspaceConfig {
  /** The Fabric workspace's name. */
  readonly workspace: string;
  /** `Warehouse/<Name>` */
  readonly catalogue: string | null;
  /** `<Environment>` or `<Workspace>/<Environment>` */
  readonly environment: string | null;
  /** Each item's name in Fabric, by its id, such as `Warehouse/Ops`. */
  readonly targets: Readonly<Record<string, string>>;
}
