import { writesOf } from "../../../../shared/fabric/spark/writes.ts";
import { boundStatements } from "../../../../shared/fabric/spark/statements.ts";
import { bodyOf } from "../../../../shared/preview/body.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import type { SparkStatement } from "../../../../shared/preview/spark-sql.ts";
import { testKeyOf } from "../../../../shared/preview/test-sides.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { splitStatements } from "../../../../shared/document/scan/statements.ts";
import type { FabricItem } from "../fabric.ts";
import type { RemoteCheck } from "../remote-engine.ts";
import type { Job, Program } from "./protocol.ts";

/** A job whose statements know where they were written. */
export interface CheckJob extends Job {
  readonly statements: readonly SparkStatement[];
}

/** The statements of a Spark SQL check that may write, as the author wrote them. Halts where Weaver would not run it. */
export function writesIn(document: ProjectDocument): string[] {
  const { sql, offset } = bodyOf(document, []);
  const statements = splitStatements(sql, "spark");
  const writes = writesOf(statements.map(({ from, to }) => sql.slice(from, to)));
  if (statements.filter(({ isResult }) => isResult).length === (document.kind === "Test" ? 2 : 1)) return writes;
  const message =
    document.kind === "Test"
      ? "A Test has exactly two result queries: the expected rows, and then the actual ones."
      : "An Assumption has exactly one result query. End with one SELECT.";
  throw new Halt("error", message, { from: offset, to: offset + sql.length });
}

/** A check as the session takes it. */
export function jobOf(check: RemoteCheck, lakehouse: FabricItem): CheckJob {
  const { document, limit } = check;
  const [isPython, isTest] = [document.language === "python", document.kind === "Test"];
  return {
    kind: isTest ? "Test" : "Assumption",
    primaryKey: isTest ? (testKeyOf(document)?.value ?? []) : [],
    program: isPython ? programOf(check, lakehouse) : null,
    statements: isPython ? [] : boundStatements(bodyOf(document, []), lakehouse),
    filter: null,
    limit,
  };
}

function programOf({ document, helpers }: RemoteCheck, lakehouse: FabricItem): Program {
  const { itemId } = document;
  const inItem = (path: string): string => path.slice(itemId.length + 1);
  const texts = Object.entries({ ...helpers, [document.path]: document.text })
    .filter(([path]) => path.startsWith(`${itemId}/`))
    .map(([path, text]) => [inItem(path), text] as const);
  return { itemId, lakehouse, path: inItem(document.path), texts: Object.fromEntries(texts) };
}
