import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Play, Square, Workflow } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import type { PipelineRun, StepRecord } from "../../shared/pipeline/run.ts";
import { backend } from "../backend/connection.ts";
import { cancelQuietly } from "../backend/progress.ts";
import { ask } from "../backend/queries.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Loading, Notice } from "../ui/feedback.tsx";
import { State } from "../ui/mark.tsx";
import { attempt } from "../ui/toasts.tsx";
import { MasterDetail } from "../ui/master-detail.tsx";
import { moment } from "../ui/words.ts";
import { useWorkspace, workspaceChanged } from "../workspace/workspace-store.ts";
import { Graph, type DrawnStep } from "./graph.tsx";
import { gateLook, runLook, STATUS_LOOKS, UNRUN_GATE } from "./looks.ts";
import { channelOf, drive, useDriven } from "./run-actions.ts";
import { StepResult } from "./step-result.tsx";

/** A pipeline's runs in the chosen workspace, beside the graph of one. */
export function Runs({ name }: { readonly name: string }): ReactNode {
  const { data: runs, error } = useQuery(ask("listRuns", useWorkspace(), name));
  // A choice lasts until there is a newer run.
  const [choice, setChoice] = useState<{ readonly latest: string; readonly run: string } | null>(null);
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!runs) return <Loading>Reading the runs…</Loading>;
  const latest = runs[0]?.run;
  if (latest === undefined) {
    return (
      <EmptyState icon={Workflow} title="It has not run in this workspace">
        Deploy it, then press Run. A scheduler can call <code>selvedge pipeline run</code>.
      </EmptyState>
    );
  }
  const shown = choice?.latest === latest ? choice.run : latest;
  return (
    <MasterDetail
      label="Runs"
      entries={runs}
      describe={(run) => ({ name: moment(run.startedAt), look: runLook(run) })}
      chosen={runs.find(({ run }) => run === shown)}
      onChoose={({ run }) => setChoice({ latest, run })}
    >
      <Run key={shown} id={shown} />
    </MasterDetail>
  );
}

function drawn({ name, action, attached, status, gates }: StepRecord): DrawnStep {
  const waiting = attached.filter(
    (gate) => !gates.some((ran) => ran.assumption === gate.assumption && ran.timing === gate.timing),
  );
  return {
    name,
    action,
    status: STATUS_LOOKS[status],
    gates: [
      ...gates.map((gate) => ({ ...gate, look: gateLook(gate) })),
      ...waiting.map((gate) => ({ ...gate, look: UNRUN_GATE })),
    ],
  };
}

/** The step that the user has come to see. */
function mostTelling(steps: readonly StepRecord[]): StepRecord | undefined {
  return (
    steps.find(({ status }) => status === "paused" || status === "running") ??
    steps.find(({ status }) => status === "failed") ??
    steps.find(({ gates }) => gates.some(({ outcome }) => outcome !== "passed")) ??
    steps.findLast(({ status }) => status === "succeeded")
  );
}

function Run({ id }: { readonly id: string }): ReactNode {
  const { data: run, error } = useQuery({ ...ask("showRun", id), placeholderData: keepPreviousData });
  const [selected, setSelected] = useState<string | null>(null);
  const steps = useMemo(() => run?.steps.map(drawn) ?? [], [run]);
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!run) return <Loading>Reading the run…</Loading>;
  const step = run.steps.find(({ name }) => name === selected) ?? mostTelling(run.steps);
  const resumes = run.resumes.map(({ by, at }) => ` · resumed by ${by}, ${moment(at)}`);
  return (
    <section className="pane" aria-label="Run">
      <div className="result-summary row">
        <output className="result-verdict">
          <State look={runLook(run)} />
        </output>
        <span className="grow truncate muted">{`Run ${run.run} · version ${run.version}${resumes.join("")}`}</span>
        <RunButtons run={run} />
      </div>
      <Graph steps={steps} edges={run.edges} selected={step?.name ?? null} onSelect={setSelected} />
      {step && <StepResult key={step.name} step={step} />}
    </section>
  );
}

function RunButtons({ run: { run, pipeline, status } }: { readonly run: PipelineRun }): ReactNode {
  const isDrivenHere = useDriven((names) => names.has(pipeline));
  if (status === "running" && isDrivenHere) {
    return (
      <Button icon={Square} onPress={() => cancelQuietly(channelOf(pipeline))}>
        Stop
      </Button>
    );
  }
  if (status !== "paused" && status !== "interrupted") return null;
  return (
    <>
      <Button isDisabled={isDrivenHere} onPress={() => attempt(backend().abandonRun(run).then(workspaceChanged))}>
        Abandon
      </Button>
      <Button
        variant="primary"
        icon={Play}
        isDisabled={isDrivenHere}
        onPress={() => attempt(drive(pipeline, (channel) => backend().resumeRun(channel, run)))}
      >
        Resume
      </Button>
    </>
  );
}
