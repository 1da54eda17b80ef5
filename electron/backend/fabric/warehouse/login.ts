import type { Connection } from "tedious";
import type { Fabric, FabricWork, SqlAddress } from "../fabric.ts";
import { isRejectedLogin, loginFault, type ServerMessage } from "./faults.ts";

/** A Warehouse that has been idle can take many seconds to let the first user in. */
const LOGIN_MILLISECONDS = 60_000;

interface FailedLogin {
  readonly messages: readonly ServerMessage[];
  readonly cause: Error;
}

/** Opens a connection, with a second token if the first is rejected. The driver follows Fabric's redirect. */
export async function logIn(fabric: Fabric, address: SqlAddress, work: FabricWork): Promise<Connection> {
  let outcome = await attempt(address, await fabric.token("sql", work), work.signal);
  if ("cause" in outcome && isRejectedLogin(outcome.messages)) {
    outcome = await attempt(address, await fabric.token("sql", work, true), work.signal);
  }
  if (!("cause" in outcome)) return outcome;
  work.signal.throwIfAborted();
  throw loginFault(address.database, outcome.messages, outcome.cause);
}

async function attempt(address: SqlAddress, token: string, signal: AbortSignal): Promise<Connection | FailedLogin> {
  const tedious = await import("tedious");
  signal.throwIfAborted();
  const { host, port, database, encrypt } = address;
  const connection = new tedious.Connection({
    server: host,
    authentication: { type: "azure-active-directory-access-token", options: { token } },
    options: { port, database, encrypt, appName: "Selvedge", connectTimeout: LOGIN_MILLISECONDS, requestTimeout: 0 },
  });
  // A lost socket also fails the request that it ends or the next one. Unheard, this event would end the process.
  connection.on("error", () => {});
  const messages: ServerMessage[] = [];
  const hear = (message: ServerMessage): number => messages.push(message);
  const close = (): void => connection.close();
  connection.on("errorMessage", hear);
  signal.addEventListener("abort", close);
  const cause = await new Promise<Error | undefined>((resolve) => connection.connect(resolve));
  signal.removeEventListener("abort", close);
  connection.removeListener("errorMessage", hear);
  if (!cause) return connection;
  close();
  return { messages, cause };
}
