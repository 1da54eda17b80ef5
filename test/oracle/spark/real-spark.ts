import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import type { Table } from "../../shared/sql/run.ts";
import { PYTHON } from "../../support/python.ts";

/** A value with text at its leaves. A map or a struct is an object. */
export type SparkCell = string | null | SparkCell[] | { [key: string]: SparkCell };
export type SparkAnswer = { types: string[]; rows: SparkCell[][] } | { refusal: string };
export type RealSpark = ReturnType<typeof startSpark>;

const STATEMENT = /(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|[^;])+/gs;

function selectRows({ columns, rows }: Table) {
  const casts = columns.map(({ name, spark }, index) => `cast(col${index + 1} as ${spark}) as ${name}`);
  const tuples = rows.map((row) => row.map((cell) => (cell === null ? "null" : stringLiteral(String(cell), "spark"))));
  return `select ${casts.join()} from values ${tuples.map((tuple) => `(${tuple.join()})`).join()}`;
}

/** Starts a Spark on loopback, which answers one request at a time. */
export function startSpark() {
  const child = spawn(PYTHON, [join(import.meta.dirname, "answer-queries.py")], {
    env: { ...process.env, PYTHONUTF8: "1", PYSPARK_PYTHON: PYTHON, SPARK_LOCAL_IP: "127.0.0.1", TZ: "UTC" },
  });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-4000)));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function ask(request: object): Promise<SparkAnswer> {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`Spark stopped:\n${log}`);
    return JSON.parse(value);
  }

  return {
    run(program: string, generateCode = false) {
      return ask({ statements: program.match(STATEMENT)?.filter((statement) => statement.trim()), generateCode });
    },
    /** Gives a table in the schema `Parcel` to Spark. */
    addTable: (name: string, table: Table) => ask({ view: { name: name.split(".")[1], query: selectRows(table) } }),
    async stop() {
      child.stdin.end();
      await closed;
    },
  };
}
