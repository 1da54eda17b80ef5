import { useEffect, useId, useMemo, useRef, useState } from "react";
import type { Language } from "../../shared/document/kinds.ts";
import type { EngineName, PreviewSubject } from "../../shared/preview/subject.ts";
import type { PreviewResult, Sort } from "../../shared/preview/result.ts";
import { messageOf } from "../../shared/refusal.ts";
import { backend } from "../backend/connection.ts";
import { cancelQuietly, forgetProgress } from "../backend/progress.ts";
import { isSameQuery } from "../expectation/seen-columns.ts";
import { useProject } from "../project/project-store.ts";
import { TYPING_PAUSE_MILLISECONDS } from "./typing-pause.ts";

const ROWS_SHOWN = 1000;

/** Spark takes longer to start and to stop, so it waits for a longer pause in the typing. */
const SPARK_PAUSE_MILLISECONDS = 700;

export interface Preview {
  readonly subject: PreviewSubject | null;
  /** Where its progress is reported. */
  readonly channel: string;
  readonly engine: EngineName;
  /** Those that can run the subject, where there is a choice. */
  readonly engines: readonly EngineName[];
  readonly setEngine: (engine: EngineName) => void;
  /** The latest result, which may be that of an earlier text. */
  readonly result: PreviewResult | null;
  /** Whether `result` belongs to the subject and the data as they are now. */
  readonly isCurrent: boolean;
  readonly isRunning: boolean;
  /** Why the last run ended with no result. */
  readonly interruption: string | null;
  readonly sort: Sort | null;
  readonly setSort: (sort: Sort | null) => void;
  readonly cancel: () => void;
  readonly rerun: () => void;
}

interface Settled {
  readonly request: object | null;
  readonly result: PreviewResult | null;
  readonly interruption: string | null;
}

/** A new expectation for the same query is picked, not typed, and is judged at once. */
function isTyped(last: PreviewSubject | null, next: PreviewSubject): boolean {
  if (last === null || last === next) return false;
  return !(last.kind === "document" && next.kind === "document" && isSameQuery(last.text, next.text));
}

/** Keeps a result in step with a subject and the project's data. The subject must keep its identity until it changes. */
export function usePreview(subject: PreviewSubject | null, language?: Language): Preview {
  const channel = useId();
  const dataVersion = useProject((project) => project.dataVersion);
  const [engine, setEngine] = useState<EngineName>("duckdb");
  const pause = engine === "spark" || language === "python" ? SPARK_PAUSE_MILLISECONDS : TYPING_PAUSE_MILLISECONDS;
  const [reruns, setReruns] = useState(0);
  // A column's number means nothing in the next query's result.
  const [sorting, setSorting] = useState<{ subject: PreviewSubject | null; sort: Sort | null }>({
    subject,
    sort: null,
  });
  const sort = sorting.subject === subject ? sorting.sort : null;
  const request = useMemo(
    () => subject && { subject, engine, sort, dataVersion, reruns },
    [subject, engine, sort, dataVersion, reruns],
  );
  const [settled, setSettled] = useState<Settled>({ request: null, result: null, interruption: null });
  const lastSubject = useRef<PreviewSubject>(null);
  const isSettled = settled.request === request;

  useEffect(() => {
    if (!request || isSettled) return undefined;
    const isTyping = isTyped(lastSubject.current, request.subject);
    lastSubject.current = request.subject;
    let stage: "waiting" | "running" | "over" = "waiting";
    const settle = (result: PreviewResult | null, interruption: string | null): void => {
      if (stage === "over") return;
      stage = "over";
      setSettled({ request, result, interruption });
    };
    const run = async (): Promise<PreviewResult | null> => {
      stage = "running";
      forgetProgress(channel);
      return backend().preview({
        channel,
        subject: request.subject,
        engine: request.engine,
        sort: request.sort,
        limit: ROWS_SHOWN,
      });
    };
    const timer = setTimeout(
      () =>
        void run().then(
          (result) => settle(result, result ? null : "The preview was cancelled."),
          (error: unknown) => settle(null, messageOf(error)),
        ),
      isTyping ? pause : 0,
    );
    return () => {
      clearTimeout(timer);
      if (stage === "running") cancelQuietly(channel);
      stage = "over";
    };
  }, [channel, request, isSettled, pause]);

  return {
    subject,
    channel,
    engine,
    engines: language === "spark" ? ["duckdb", "spark"] : [],
    setEngine,
    result: subject && settled.result,
    isCurrent: isSettled && settled.result !== null,
    isRunning: request !== null && !isSettled,
    interruption: isSettled ? settled.interruption : null,
    sort,
    setSort: (next) => setSorting({ subject, sort: next }),
    cancel: () => setSettled({ request, result: null, interruption: "You stopped the preview." }),
    rerun: () => setReruns(reruns + 1),
  };
}
