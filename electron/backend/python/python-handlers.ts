import type { PythonRequests } from "../../../shared/api/python.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function pythonHandlers(_session: Session): PythonRequests {
  return { isTrusted: notYet, setTrusted: notYet, describeSpark: notYet, setUpSpark: notYet };
}
