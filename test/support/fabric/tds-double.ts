import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { DuckDBInstance, type DuckDBConnection } from "@duckdb/node-api";
import type { SqlAddress } from "../../../electron/backend/fabric/fabric.ts";
import { sessionEngine, type BatchOutcome, type TdsTables } from "./tds-engine.ts";
import { resultTokens } from "./tds-values.ts";
import * as wire from "./tds-wire.ts";

export interface TdsOptions {
  /** Each Warehouse's tables, by its name. */
  readonly databases?: Readonly<Record<string, TdsTables>>;
  readonly acceptsToken?: (token: string) => boolean;
}

/** What happens to a batch in place of its plain answer. */
export type TdsFault =
  /** It is not run, and the server says nothing until an attention comes. */
  | { readonly kind: "hang" }
  /** It is not run, and is said to have succeeded. */
  | { readonly kind: "skip" }
  /** Its rows are sent, and then the socket is closed. */
  | { readonly kind: "drop" }
  | ({ readonly kind: "error"; readonly afterRows?: boolean } & wire.SqlError);

export type TdsDouble = Awaited<ReturnType<typeof startTdsDouble>>;

const PAUSED = "The Fabric capacity is paused.";

/** A Warehouse on loopback: a gateway that redirects each login, as Fabric's does, and the server behind it. */
export async function startTdsDouble({ databases = {}, acceptsToken = () => true }: TdsOptions = {}) {
  const duckdb = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    threads: "1",
  });
  const tables = new Map(Object.entries(databases));
  const sockets = new Set<Socket>();
  const scripts: { match: RegExp; fault: TdsFault }[] = [];
  const state = {
    /** All that was sent, but for the driver's own settings. */
    batches: [] as { database: string; sql: string }[],
    logins: [] as { database: string; token: string | null; isRedirected: boolean }[],
    attentions: 0,
    isPaused: false,
  };

  function refusalOf({ database, token }: ReturnType<typeof wire.readLogin>): wire.SqlError | null {
    if (state.isPaused) return { number: 24_800, message: PAUSED };
    if (token === null || !acceptsToken(token)) return { number: 18_456, message: "Login failed for this user." };
    return tables.has(database) ? null : { number: 18_456, message: "The database was not found." };
  }

  function takeFault(sql: string): TdsFault | undefined {
    if (state.isPaused) return { kind: "error", number: 24_802, message: PAUSED };
    const index = scripts.findIndex(({ match }) => match.test(sql));
    return index === -1 ? undefined : scripts.splice(index, 1)[0]?.fault;
  }

  /** `onward` is the port to which a gateway redirects. */
  function serve(socket: Socket, onward?: number): void {
    let database = "";
    let isReady = false;
    let isHanging = false;
    let connection: DuckDBConnection | undefined;
    let engine: ReturnType<typeof sessionEngine> | undefined;
    let turn = Promise.resolve();
    const send = (...tokens: Buffer[]): void => void socket.write(wire.reply(tokens));
    const finish = wire.done(wire.DONE.final);

    function logIn(payload: Buffer): void {
      const login = wire.readLogin(payload);
      state.logins.push({ ...login, isRedirected: onward === undefined });
      database = login.database;
      const refusal = refusalOf(login);
      if (refusal) send(wire.failure(refusal));
      else send(wire.LOGIN_ACCEPTED, ...(onward === undefined ? [] : [wire.redirect(onward)]), finish);
    }

    async function execute(sql: string): Promise<BatchOutcome> {
      connection ??= await duckdb.connect();
      engine ??= sessionEngine(
        connection,
        (parts) => tables.get(parts.at(-3) ?? database)?.[parts.slice(-2).join(".")],
      );
      return engine(sql);
    }

    async function answer(sql: string): Promise<void> {
      state.batches.push({ database, sql });
      const fault = takeFault(sql);
      isHanging = fault?.kind === "hang";
      if (isHanging) return;
      const isRun = !fault || fault.kind === "drop" || (fault.kind === "error" && fault.afterRows);
      const outcome: BatchOutcome = isRun ? await execute(sql) : { results: [] };
      const rows = outcome.results.map(resultTokens);
      const error = fault?.kind === "error" ? fault : outcome.error;
      if (fault?.kind === "drop") socket.end(wire.reply(rows, false));
      else send(...rows, error ? wire.failure(error) : finish);
    }

    async function handle(type: number, payload: Buffer): Promise<void> {
      if (type === wire.PACKET.prelogin) return send(wire.PRELOGIN_ANSWER);
      if (type === wire.PACKET.login) return logIn(payload);
      if (type === wire.PACKET.attention) {
        state.attentions++;
        if (isHanging) send(wire.done(wire.DONE.error));
        return send(wire.done(wire.DONE.attention));
      }
      if (type !== wire.PACKET.batch) throw new Error(`The double does not take messages of type ${type}.`);
      if (isReady) return answer(wire.readBatch(payload));
      isReady = true;
      return send(finish);
    }

    const report = (error: unknown): void => send(wire.failure({ number: 50_000, message: String(error) }));
    sockets.add(socket.setNoDelay());
    socket.on(
      "data",
      wire.messageReader((type, payload) => {
        turn = turn.then(() => handle(type, payload)).catch(report);
      }),
    );
    socket.on("error", () => socket.destroy());
    socket.on("close", () => {
      sockets.delete(socket);
      void turn.then(() => connection?.closeSync());
    });
  }

  const server = createServer((socket) => serve(socket));
  const onward = await listen(server);
  const gateway = createServer((socket) => serve(socket, onward));
  const port = await listen(gateway);

  return Object.assign(state, {
    port,
    addressOf: (database: string): SqlAddress => ({ host: "127.0.0.1", port, database, encrypt: false }),
    setDatabase: (name: string, content: TdsTables): void => void tables.set(name, content),
    /** The next batch that matches meets this fault. */
    script: (match: RegExp, fault: TdsFault): void => void scripts.push({ match, fault }),
    openSockets: (): number => sockets.size,
    async close(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      await Promise.all([server, gateway].map((each) => once(each.close(), "close")));
      duckdb.closeSync();
    },
  });
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("The double has no port.");
  return address.port;
}
