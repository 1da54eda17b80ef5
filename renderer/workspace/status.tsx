import { CircleCheck, CircleOff, CirclePause, CircleX, Clock3, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { HistoryEntry, TestOutcome } from "../../shared/workspace/model.ts";
import { VerdictMark } from "../preview/verdict.tsx";
import { Mark, type Look } from "../ui/mark.tsx";
import { counted } from "../ui/words.ts";
import { useStatus } from "./workspace-store.ts";

export const OUTCOME_LOOKS: Readonly<Record<TestOutcome, Look>> = {
  Succeeded: { icon: CircleCheck, tone: "good", text: "Succeeded" },
  Failed: { icon: CircleX, tone: "bad", text: "Failed" },
  Error: { icon: TriangleAlert, tone: "bad", text: "Error" },
  Blocked: { icon: CirclePause, tone: "caution", text: "Blocked" },
  Pending: { icon: Clock3, tone: "neutral", text: "Pending" },
};

export const NOT_RUN_HERE: Look = { icon: CircleOff, tone: "neutral", text: "Not run here" };

export function lookOf({ outcome, isNotRunHere, failureCount }: HistoryEntry): Look {
  const look = isNotRunHere ? NOT_RUN_HERE : OUTCOME_LOOKS[outcome];
  return outcome === "Failed" && failureCount !== null
    ? { ...look, text: `Failed, ${counted(failureCount, "row")}` }
    : look;
}

/** A check's status in the workspace. One that is not built as it now stands shows its preview's verdict instead. */
export function StatusMark({ path }: { readonly path: string }): ReactNode {
  const status = useStatus(path);
  return status && !status.isChanged ? <Mark look={lookOf(status)} /> : <VerdictMark path={path} />;
}

/** Says that a status no longer speaks for the file, or for the data. */
export function StaleTag({ path }: { readonly path: string }): ReactNode {
  const status = useStatus(path);
  if (!status?.isChanged && !status?.isStale) return null;
  const reason = status.isChanged
    ? `The file has changed since it was built. The built one: ${lookOf(status).text}.`
    : "What it reads, or a setting, has changed since it ran.";
  return (
    <span className="tag" data-tone="caution" title={reason}>
      {status.isChanged ? "changed" : "stale"}
    </span>
  );
}
