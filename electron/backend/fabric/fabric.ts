import type { ZodType } from "zod";
import type { Work } from "../work.ts";

/** The services that take a token. */
export type Service = "fabric" | "powerbi" | "sql";

/** Work that may need a sign-in. */
export interface FabricWork extends Work {
  /** Set where no action of the user's asked for it, so that no browser may open. */
  readonly isBackground?: boolean;
}

export interface RestCall<Body> {
  readonly service: "fabric" | "powerbi";
  readonly method: "GET" | "POST" | "DELETE";
  /** Below the service's root, such as `/workspaces`. */
  readonly path: string;
  readonly body?: unknown;
  /** An empty answer is given to it as null. */
  readonly shape: ZodType<Body>;
  /** Gives each number of a successful answer as an `ExactNumber`. */
  readonly hasExactNumbers?: boolean;
  /** For a POST that changes nothing, and so may be sent again. */
  readonly isRepeatable?: boolean;
  /** For one attempt, where a minute is not right. */
  readonly timeoutSeconds?: number;
}

/** The kinds of item that Selvedge looks for. */
export type ItemType = "Warehouse" | "Lakehouse" | "SemanticModel" | "Environment";

/** An item of a Fabric workspace, found by its name. */
export interface FabricItem {
  readonly workspaceId: string;
  readonly workspaceName: string;
  readonly id: string;
  readonly name: string;
}

/** Where a Warehouse takes TDS. */
export interface SqlAddress {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  /** Only a double on loopback goes without TLS. */
  readonly encrypt: boolean;
}

/** One user's signed-in access to Fabric. It refuses with the cause and the way out, and no message holds a token. */
export interface Fabric {
  /** Cached, and renewed before it runs out. `isRejected` drops the cached one first. */
  token(service: Service, work: FabricWork, isRejected?: boolean): Promise<string>;
  /** Waits out throttling, and renews a rejected token. It repeats no POST that may have arrived. */
  call<Body>(call: RestCall<Body>, work: FabricWork): Promise<Body>;
  /** Gives the workspace's id. */
  findWorkspace(name: string, work: FabricWork): Promise<string>;
  findItem(workspaceName: string, type: ItemType, name: string, work: FabricWork): Promise<FabricItem>;
  sqlAddressOf(warehouse: FabricItem, work: FabricWork): Promise<SqlAddress>;
}
