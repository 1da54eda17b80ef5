import type { PythonRequests } from "../../../shared/api/python.ts";
import type { Session } from "../session/session.ts";
import { isTrusted, setTrusted } from "../trust.ts";
import { findSpark, readinessOf } from "./find-spark.ts";
import { describeMachine, type Machine } from "./machine.ts";
import { setUpSpark } from "./set-up-spark.ts";

/** Trust in the open project, and the local Spark's set-up. */
export function pythonHandlers(session: Session): PythonRequests {
  const { dataFolder } = session.host;
  const machine = async (): Promise<Machine> => describeMachine(dataFolder, (await session.project()).root);
  return {
    isTrusted: () => session.withFiles(({ root }) => isTrusted({ dataFolder, root })),
    setTrusted: (trusted) => session.withFiles(({ root }) => setTrusted({ dataFolder, root }, trusted)),
    describeSpark: async () => readinessOf(await findSpark(await machine())),
    setUpSpark: (channel) =>
      session.work(channel, async (work) => readinessOf(await setUpSpark(await machine(), work))),
  };
}
