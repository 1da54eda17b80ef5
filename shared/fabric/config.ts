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

/** An item's name in Fabric: its target, or else its own name. */
export function physicalName({ targets }: WorkspaceConfig, itemId: string): string {
  return targets[itemId] ?? itemId.slice(itemId.indexOf("/") + 1);
}

/** The name of the Warehouse that holds the catalogue. */
export function catalogueName({ catalogue }: WorkspaceConfig): string | null {
  return catalogue?.slice("Warehouse/".length) ?? null;
}
