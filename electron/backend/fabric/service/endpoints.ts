import { Refusal } from "../../../../shared/refusal.ts";
import type { RestCall, SqlAddress } from "../fabric.ts";

/** Environment variables. */
export type Variables = Readonly<Record<string, string | undefined>>;

/** Every place that a token is sent to over HTTP. */
export interface Endpoints {
  readonly roots: Readonly<Record<RestCall<unknown>["service"], string>>;
  /** The origin of the double that stands in for all of Fabric, sign-in included. */
  readonly double: string | null;
}

const DOUBLE_ORIGIN = /^(http:\/\/127\.0\.0\.1:\d{1,5})\/?$/;
const DOUBLE_SQL_HOST = /^(127\.0\.0\.1),(\d{1,5})$/;
const FABRIC_SQL_HOST =
  /^(?:[a-z\d-]+\.)+(?:datawarehouse\.fabric\.microsoft\.com|datawarehouse\.pbidedicated\.windows\.net)$/i;
const SQL_PORT = 1433;

/** Microsoft's own, unless `SELVEDGE_FABRIC_DOUBLE` names a port on this machine. */
export function endpointsOf(variables: Variables): Endpoints {
  const named = variables.SELVEDGE_FABRIC_DOUBLE;
  if (named === undefined) {
    return {
      roots: { fabric: "https://api.fabric.microsoft.com/v1", powerbi: "https://api.powerbi.com/v1.0/myorg" },
      double: null,
    };
  }
  const double = DOUBLE_ORIGIN.exec(named)?.[1];
  if (double === undefined || !URL.canParse(double)) {
    throw new Refusal(
      "fabric-double",
      "SELVEDGE_FABRIC_DOUBLE is for tests, and must be http://127.0.0.1:PORT. Unset it to reach Fabric.",
    );
  }
  return { roots: { fabric: `${double}/v1`, powerbi: `${double}/v1.0/myorg` }, double };
}

/** Where a Warehouse's `connectionString` leads. A token goes there, so any host but Fabric's is refused. */
export function sqlAddressIn({ double }: Endpoints, connectionString: string, database: string): SqlAddress {
  if (double === null && FABRIC_SQL_HOST.test(connectionString)) {
    return { host: connectionString, port: SQL_PORT, database, encrypt: true };
  }
  const [, host, port] = DOUBLE_SQL_HOST.exec(connectionString) ?? [];
  if (double !== null && host !== undefined) return { host, port: Number(port), database, encrypt: false };
  throw new Refusal(
    "fabric-foreign-host",
    `The Warehouse ${database} gives its address as "${connectionString}", which is not a Fabric host, so Selvedge ` +
      "did not connect. Check the SQL connection string in the Warehouse's settings.",
  );
}
