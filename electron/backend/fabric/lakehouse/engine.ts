import { setTimeout } from "node:timers/promises";
import { physicalName } from "../../../../shared/fabric/config.ts";
import { fullName } from "../../../../shared/fabric/spark/statements.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import { haltedOutcome } from "../../preview/outcome.ts";
import type { Fabric, FabricItem } from "../fabric.ts";
import type { RemoteEngine, RemoteRun } from "../remote-engine.ts";
import { jobOf, writesIn } from "./check.ts";
import { runJob } from "./job.ts";
import type { Livy } from "./livy.ts";
import { columnOf, outcomeOf } from "./outcome.ts";
import type { Answer, Job } from "./protocol.ts";
import { createSessions } from "./sessions.ts";

const NO_ENVIRONMENT =
  'Python runs on Fabric only in an Environment that has Weaver. Publish one, and name it as "environment" in the workspace config.';
const MAY_WRITE = "This may change the workspace, and Spark has no rollback, so it was not run.";

const SLEEP: Livy["sleep"] = (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal });

/** Runs Spark SQL and Python on Fabric, through Livy. It starts no session until one is needed. */
export function createLakehouseEngine(fabric: Fabric, sleep = SLEEP): RemoteEngine {
  const sessions = createSessions({ fabric, sleep });

  function lakehouseOf(run: RemoteRun, itemId: string): Promise<FabricItem> {
    return fabric.findItem(run.config.workspace, "Lakehouse", physicalName(run.config, itemId), run);
  }

  function send(run: RemoteRun, itemId: string, job: Job): Promise<Answer> {
    return sessions.use({ config: run.config, itemId, work: run }, (runCode) => runJob(runCode, job, run));
  }

  return {
    async judge(run, check) {
      const { document, allowWrites } = check;
      const isPython = document.language === "python";
      if (isPython && run.config.environment === null) throw new Halt("blocked", NO_ENVIRONMENT);
      const writes = isPython ? [] : writesIn(document);
      if (writes.length > 0 && !allowWrites) return { ...haltedOutcome(new Halt("blocked", MAY_WRITE)), writes };
      const job = jobOf(check, await lakehouseOf(run, document.itemId));
      const answer = await send(run, document.itemId, job);
      // A session keeps the libraries that it started with.
      if (answer.kind === "no-weaver") sessions.retire(run.config);
      return outcomeOf(answer, job, document.text, run.config.environment);
    },

    async read(run, { itemId, parts, limit, filter }) {
      const sql = `select * from ${fullName(parts, await lakehouseOf(run, itemId))}`;
      const statements = [{ sql, isResult: true }];
      const job: Job = { kind: "Assumption", primaryKey: [], program: null, statements, filter, limit };
      const answer = await send(run, itemId, job);
      if (answer.kind === "failure") throw new Halt("error", `${parts.join(".")} could not be read. ${answer.message}`);
      if (answer.kind !== "rows") throw new Error(`A read was answered with ${answer.kind}.`);
      return { columns: answer.columns.map(columnOf), rows: answer.rows, rowCount: answer.rowCount };
    },

    close: () => sessions.close(),
  };
}
