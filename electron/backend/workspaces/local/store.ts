import { join } from "node:path";
import { connect, type Connection } from "./connection.ts";

/** Where the local workspace keeps things. */
export interface Store extends Connection {
  readonly folder: string;
  /** Holds installed files that are not text, each named by its address. */
  readonly contentFolder: string;
}

/** Creates nothing until something is written. */
export async function openStore(folder: string): Promise<Store> {
  return { ...(await connect(join(folder, "catalogue.sqlite"))), folder, contentFolder: join(folder, "content") };
}
