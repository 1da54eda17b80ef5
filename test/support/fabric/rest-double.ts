import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import type { ItemType, Service } from "../../../electron/backend/fabric/fabric.ts";

/** A request that the double received. */
export interface Received {
  readonly method: string;
  /** Below the service's root, without the query, such as `/workspaces`. */
  readonly path: string;
  readonly service: "fabric" | "powerbi" | "sign-in";
  readonly query: URLSearchParams;
  readonly token: string | null;
  readonly body: unknown;
}

/** `text` is sent as it is, and `body` as JSON. `drop` closes the socket, and `hang` never answers. */
export type Reply =
  | {
      readonly status?: number;
      readonly headers?: Record<string, string>;
      readonly body?: unknown;
      readonly text?: string;
    }
  | "drop"
  | "hang";

/** `groups` are those of the route's pattern. */
export type Handler = (request: Received, groups: readonly string[]) => Reply | Promise<Reply>;

/** Takes the place of the next `times` (1) answers whose method and path match. */
export interface Fault {
  readonly method?: string;
  /** Without it, any path but the sign-in's, which is `/token`. */
  readonly path?: RegExp;
  readonly times?: number;
  /** The request still takes effect, and only its answer is lost. */
  readonly hasArrived?: boolean;
  readonly reply: Reply;
}

export interface DoubleItem {
  readonly id: string;
  readonly workspaceId: string;
  readonly displayName: string;
  readonly type: string;
  readonly properties: Readonly<Record<string, unknown>>;
}

export interface ItemOptions {
  /** For a Warehouse: the port of a TDS double on loopback. */
  readonly sqlPort?: number;
  readonly properties?: Readonly<Record<string, unknown>>;
}

/** Fabric's and Power BI's REST services and their sign-in, on loopback. */
export interface RestDouble {
  readonly url: string;
  /** What points a backend or a command at it. */
  readonly variables: { readonly SELVEDGE_FABRIC_DOUBLE: string };
  /** In order, less those for tokens. */
  readonly requests: Received[];
  /** Every token given out. */
  readonly tokens: readonly string[];
  /** Gives the id of the workspace of that name, adding it if need be. */
  addWorkspace(name: string): string;
  /** Adds the workspace too, if need be. */
  addItem(workspace: string, type: ItemType, name: string, options?: ItemOptions): DoubleItem;
  /** Deletes a workspace or an item. */
  remove(id: string): void;
  /** The pattern is matched against `Received.path`. The latest route wins, and each needs a good token. */
  route(method: string, path: RegExp, handler: Handler): void;
  fail(fault: Fault): void;
  /** Whether a token was given for that service, and has not expired. */
  accepts(service: Service, token: string | null): boolean;
  expireTokens(): void;
  close(): Promise<void>;
}

const SCOPES: Record<Service, string> = {
  fabric: "https://api.fabric.microsoft.com/.default",
  powerbi: "https://analysis.windows.net/powerbi/api/.default",
  sql: "https://database.windows.net/.default",
};

const HOUR = 3_600_000;

/** An error in Fabric's shape. */
export function fabricError(
  status: number,
  errorCode: string,
  message = errorCode,
  headers: Record<string, string> = {},
): Reply {
  return { status, headers, body: { errorCode, message, requestId: "request-1" } };
}

/** Lists come in pages of `pageSize`, which is small so that every test pages. */
export async function startRestDouble({ pageSize = 2 } = {}): Promise<RestDouble> {
  const workspaces = new Map<string, { id: string; displayName: string }>();
  const items = new Map<string, DoubleItem>();
  const routes: { method: string; path: RegExp; handler: Handler }[] = [];
  const faults: { fault: Fault; left: number }[] = [];
  const scopeOfToken = new Map<string, string | null>();
  const tokens: string[] = [];

  const server = createServer((request, response) => {
    receive(request)
      .then(answer)
      .then(
        (reply) => send(response, reply),
        (error: unknown) => send(response, fabricError(500, "DoubleFailed", String(error))),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("The double has no port.");
  const url = `http://127.0.0.1:${address.port}`;

  async function answer(request: Received): Promise<Reply> {
    if (request.service !== "sign-in") double.requests.push(request);
    const due = faults.find(({ fault, left }) => left > 0 && strikes(fault, request));
    if (due === undefined) return serve(request);
    due.left -= 1;
    if (due.fault.hasArrived) await serve(request);
    return due.fault.reply;
  }

  function serve(request: Received): Reply | Promise<Reply> {
    if (request.service === "sign-in") return issue(request.query.get("scope"));
    if (!double.accepts(request.service, request.token)) return fabricError(401, "TokenExpired");
    const route = routes.findLast(({ method, path }) => method === request.method && path.test(request.path));
    return route?.handler(request, route.path.exec(request.path)?.slice(1) ?? []) ?? fabricError(404, "EntityNotFound");
  }

  function issue(scope: string | null): Reply {
    const token = `double-token-${randomUUID()}`;
    tokens.push(token);
    scopeOfToken.set(token, scope);
    return { body: { token, expiresOnTimestamp: Date.now() + HOUR } };
  }

  function page(all: readonly unknown[], { path, query }: Received): Reply {
    const start = /^from\+(\d+)==$/.exec(query.get("continuationToken") ?? "from+0==")?.[1];
    if (start === undefined) return fabricError(400, "InvalidContinuationToken");
    const end = Number(start) + pageSize;
    const continuationToken = end < all.length ? encodeURIComponent(`from+${end}==`) : null;
    const continuationUri = continuationToken && `${url}/v1${path}?continuationToken=${continuationToken}`;
    return { body: { value: all.slice(Number(start), end), continuationToken, continuationUri } };
  }

  const double: RestDouble = {
    url,
    variables: { SELVEDGE_FABRIC_DOUBLE: url },
    requests: [],
    tokens,
    addWorkspace(displayName) {
      const id = [...workspaces.values()].find((each) => each.displayName === displayName)?.id ?? randomUUID();
      workspaces.set(id, { id, displayName });
      return id;
    },
    addItem(workspace, type, displayName, { sqlPort, properties } = {}) {
      const item = {
        id: randomUUID(),
        workspaceId: double.addWorkspace(workspace),
        displayName,
        type,
        properties: { ...(sqlPort === undefined ? {} : { connectionString: `127.0.0.1,${sqlPort}` }), ...properties },
      };
      const twins = type === "Lakehouse" ? [{ ...item, id: randomUUID(), type: "SQLEndpoint" }] : [];
      for (const each of [...twins, item]) items.set(each.id, each);
      return item;
    },
    remove(id) {
      workspaces.delete(id);
      items.delete(id);
    },
    route: (method, path, handler) => void routes.push({ method, path, handler }),
    fail: (fault) => void faults.push({ fault, left: fault.times ?? 1 }),
    accepts: (service, token) => token !== null && scopeOfToken.get(token) === SCOPES[service],
    expireTokens: () => scopeOfToken.clear(),
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };

  double.route("GET", /^\/workspaces$/, (request) => page([...workspaces.values()], request));
  double.route("GET", /^\/workspaces\/([^/]+)\/items$/, (request, [workspaceId = ""]) => {
    if (!workspaces.has(workspaceId)) return fabricError(404, "WorkspaceNotFound");
    const type = request.query.get("type");
    return page(
      [...items.values()].filter((item) => item.workspaceId === workspaceId && item.type === (type ?? item.type)),
      request,
    );
  });
  double.route(
    "GET",
    /^\/workspaces\/([^/]+)\/(warehouse|lakehouse)s\/([^/]+)$/,
    (_request, [workspaceId, type, id = ""]) => {
      const item = items.get(id);
      const isThere = item !== undefined && item.workspaceId === workspaceId && item.type.toLowerCase() === type;
      return isThere ? { body: item } : fabricError(404, "ItemNotFound");
    },
  );
  return double;
}

function strikes({ method, path }: Fault, request: Received): boolean {
  return (method ?? request.method) === request.method && (path?.test(request.path) ?? request.service !== "sign-in");
}

async function receive(request: IncomingMessage): Promise<Received> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://127.0.0.1");
  const [, root, path = pathname] = /^(\/v1\.0\/myorg|\/v1)(\/.*)$/.exec(pathname) ?? [];
  const text = await readText(request);
  return {
    method: request.method ?? "GET",
    path,
    service: root === undefined ? "sign-in" : root === "/v1" ? "fabric" : "powerbi",
    query: searchParams,
    token: request.headers.authorization?.replace(/^Bearer /, "") ?? null,
    body: text === "" ? undefined : JSON.parse(text),
  };
}

function send(response: ServerResponse, reply: Reply): void {
  if (reply === "hang") return;
  if (reply === "drop") return void response.destroy();
  response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
  response.end(reply.text ?? JSON.stringify(reply.body));
}
