import { createHash, randomUUID } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Answer, Job } from "../../../electron/backend/fabric/lakehouse/protocol.ts";
import { fabricError, type Reply, type RestDouble } from "./rest-double.ts";

/** A statement's `output`. */
export interface Output {
  readonly status: string;
  readonly data?: { readonly "text/plain": string };
  readonly ename?: string;
  readonly evalue?: string;
}

/** What runs a statement's code. */
export type Interpreter = (code: string, session: Pick<DoubleSession, "id" | "conf">) => Promise<Output>;

export interface DoubleStatement {
  readonly code: string;
  state: string;
  output: Output | null;
}

export interface DoubleSession {
  readonly id: string;
  readonly name: string;
  readonly lakehouseId: string;
  readonly conf: Readonly<Record<string, string>>;
  /** What the next polls are answered with. The last stays. */
  states: object[];
  readonly statements: DoubleStatement[];
  /** Deleted, or idled out. */
  isGone: boolean;
}

/** Fabric's Livy API. Set a field to inject a fault; those of HTTP come from the REST double's `fail`. */
export interface LivyDouble {
  readonly sessions: DoubleSession[];
  interpret: Interpreter;
  /** The `states` of each new session. */
  startStates: object[];
  /** How many characters of what a statement prints arrive. */
  outputLimit: number;
  ignoresCancel: boolean;
}

const SESSIONS = String.raw`^/workspaces/[^/]+/lakehouses/([^/]+)/livyapi/versions/2023-12-01/sessions`;

/** Adds Livy's routes. Give it `startLivySpark().interpret`, or `answering(...)` to do without a JVM. */
export function mountLivy(rest: RestDouble, interpret: Interpreter): LivyDouble {
  const livy: LivyDouble = {
    sessions: [],
    interpret,
    startStates: [{ fabricSessionStateInfo: { state: "queued" } }, { state: "starting" }, { state: "idle" }],
    outputLimit: Infinity,
    ignoresCancel: false,
  };

  function route(method: string, below: string, handle: (session: DoubleSession, body: unknown, at: number) => Reply) {
    rest.route(method, new RegExp(`${SESSIONS}/([^/]+)${below}$`), ({ body }, [lakehouseId, id, at]) => {
      const session = livy.sessions.find((each) => each.id === id && each.lakehouseId === lakehouseId && !each.isGone);
      return session ? handle(session, body, Number(at)) : fabricError(404, "NotFound");
    });
  }

  async function run(session: DoubleSession, statement: DoubleStatement): Promise<void> {
    const output = await livy
      .interpret(statement.code, session)
      .catch((error: unknown): Output => ({ status: "error", ename: "DoubleFailed", evalue: String(error) }));
    if (statement.state !== "running") return;
    const data = output.data && { "text/plain": output.data["text/plain"].slice(0, livy.outputLimit) };
    Object.assign(statement, { state: "available", output: { ...output, data } });
  }

  rest.route("POST", new RegExp(`${SESSIONS}$`), ({ body }, [lakehouseId = ""]) => {
    const { name = "", conf = {} } = body as Partial<DoubleSession>;
    const id = randomUUID();
    livy.sessions.push({ id, name, lakehouseId, conf, states: [...livy.startStates], statements: [], isGone: false });
    return { status: 202, body: { id } };
  });
  rest.route("GET", new RegExp(`${SESSIONS}$`), () => ({
    body: { items: livy.sessions.filter(({ isGone }) => !isGone).map(({ id, name }) => ({ id, name })) },
  }));
  route("GET", "", ({ id, states }) => ({ body: { id, ...(states.length > 1 ? states.shift() : states[0]) } }));
  route("DELETE", "", (session) => {
    session.isGone = true;
    return { text: "" };
  });
  route("POST", "/statements", (session, body) => {
    const { code, kind } = body as { code: string; kind: string };
    const [{ state } = {}] = session.states as { state?: string }[];
    if (kind !== "pyspark" || state !== "idle") return fabricError(400, "BadRequest", `The session is ${state}.`);
    const statement: DoubleStatement = { code, state: "running", output: null };
    void run(session, statement);
    return { body: { id: session.statements.push(statement) - 1, state: "waiting" } };
  });
  route("GET", String.raw`/statements/(\d+)`, ({ statements }, _, id) => {
    const statement = statements[id];
    if (!statement) return fabricError(404, "NotFound");
    const { state, output } = statement;
    if (state === "cancelling" && !livy.ignoresCancel) statement.state = "cancelled";
    return { body: { id, state, output } };
  });
  route("POST", String.raw`/statements/(\d+)/cancel`, ({ statements }, _, id) => {
    if (statements[id]?.state === "running") statements[id].state = "cancelling";
    return { body: { msg: "canceled" } };
  });
  return livy;
}

/** Takes the place of Spark and of what Selvedge runs there, and pages each job's answer as that does. */
export function answering(answer: (job: Job) => Answer | Promise<Answer>): Interpreter {
  let kept = "";
  return async (code) => {
    const call = /selvedge_(start|page)\((?:spark, )?"([^"]+)", "?([^",]+)"?, (\d+)\)\s*$/.exec(code);
    const [, verb, marker, given = "", size] = call ?? [];
    if (verb === "start") {
      const { job } = JSON.parse(gunzipSync(Buffer.from(given, "base64")).toString()) as { job: Job };
      kept = gzipSync(JSON.stringify(await answer(job))).toString("base64");
    }
    const offset = verb === "start" ? 0 : Number(given);
    const digest = createHash("sha256").update(kept).digest("hex");
    const page = [marker, kept.length, digest, kept.slice(offset, offset + Number(size)), marker];
    return { status: "ok", data: { "text/plain": page.join(" ") } };
  };
}
