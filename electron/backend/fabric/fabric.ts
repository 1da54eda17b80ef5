import type { ZodType } from "zod";
import type { Work } from "../work.ts";

/** The services that take a token. */
export type Service = "fabric" | "powerbi" | "sql";

export interface RestCall<Body> {
  readonly service: "fabric" | "powerbi";
  readonly method: "GET" | "POST" | "DELETE";
  /** Below the service's root, such as `/workspaces`. */
  readonly path: string;
  readonly body?: unknown;
  readonly shape: ZodType<Body>;
}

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
  token(service: Service, work: Work, isRejected?: boolean): Promise<string>;
  /** Waits out throttling, and renews a rejected token. It repeats no POST that may have arrived. */
  call<Body>(call: RestCall<Body>, work: Work): Promise<Body>;
  findItem(
    workspaceName: string,
    type: "Warehouse" | "Lakehouse" | "SemanticModel" | "Environment",
    name: string,
    work: Work,
  ): Promise<FabricItem>;
  sqlAddressOf(warehouse: FabricItem, work: Work): Promise<SqlAddress>;
}
