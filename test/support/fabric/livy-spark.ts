import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { PYTHON } from "../python-path.ts";
import type { DoubleItem } from "./rest-double.ts";
import type { Interpreter } from "./livy-double.ts";

/** A real Spark behind the Livy double. Only a session with an Environment has Weaver. */
export interface LivySpark {
  readonly interpret: Interpreter;
  /** Stands for OneLake: a folder for each Lakehouse, by its name. */
  readonly onelake: string;
  /** Set to false for an Environment without Weaver. */
  hasWeaver: boolean;
  /** Makes a Lakehouse's table from a query, which sees no Lakehouse. */
  addTable(lakehouse: DoubleItem, name: string, query: string): Promise<void>;
  /** Writes modules as a Build would, by their paths from the item's folder. */
  deploy(lakehouse: DoubleItem, files: Readonly<Record<string, string>>): void;
  /** Runs Python with `spark`, and gives what it printed. */
  python(code: string): Promise<string>;
  close(): Promise<void>;
}

/** Starts one JVM, which takes some seconds. Its Python is not in UTC, so that a cell cannot be right by chance. */
export function startLivySpark(): LivySpark {
  const onelake = mkdtempSync(join(tmpdir(), "selvedge-livy-"));
  const child = spawn(PYTHON, [join(import.meta.dirname, "livy_spark.py"), onelake], {
    cwd: onelake,
    env: {
      ...process.env,
      PYTHONUTF8: "1",
      PYTHONDONTWRITEBYTECODE: "1",
      PYSPARK_PYTHON: PYTHON,
      SPARK_LOCAL_IP: "127.0.0.1",
      TZ: "Asia/Kolkata",
    },
  });
  const ended = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const lakehouses: Record<string, string> = {};
  let log = "";
  child.stderr.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(-4000)));

  const spark: LivySpark = {
    onelake,
    hasWeaver: true,
    async interpret(code, { id, conf }) {
      const hasWeaver = spark.hasWeaver && "spark.fabric.environmentDetails" in conf;
      child.stdin.write(`${JSON.stringify({ code, session: id, hasWeaver, lakehouses })}\n`);
      const line = await lines.next();
      if (line.done) throw new Error(`Spark ended: ${log}`);
      return JSON.parse(line.value);
    },
    async python(code) {
      const conf = { "spark.fabric.environmentDetails": "" };
      const output = await spark.interpret(code, { id: "own", conf });
      if (output.status !== "ok") throw new Error(output.evalue);
      return output.data?.["text/plain"] ?? "";
    },
    async addTable({ id, displayName }, name, query) {
      lakehouses[id] = displayName;
      const [schema, table] = name.split(".");
      const database = `${displayName}__${schema}`.replaceAll(/\W/g, "_");
      const statements = [
        `create database if not exists ${database}`,
        `create table ${database}.${table} using parquet as ${query}`,
      ];
      await spark.python(statements.map((sql) => `spark.sql(${JSON.stringify(sql)})`).join("\n"));
    },
    deploy({ id, displayName }, files) {
      lakehouses[id] = displayName;
      for (const [path, text] of Object.entries(files)) {
        const file = join(onelake, displayName, "Files/_/Load", path);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, text);
      }
    },
    async close() {
      child.stdin.end();
      await ended;
      rmSync(onelake, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return spark;
}
