import { useQuery } from "@tanstack/react-query";
import { Download, PackageX } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { MissingProgram } from "../../shared/api/python.ts";
import { messageOf } from "../../shared/refusal.ts";
import { backend } from "../backend/connection.ts";
import { cancelQuietly, forgetProgress, useProgress } from "../backend/progress.ts";
import { ask } from "../backend/queries.ts";
import { dataChanged } from "../project/data-changed.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Loading, Notice } from "../ui/feedback.tsx";
import { ProgressLine } from "../ui/progress.tsx";
import { TrustPrompt } from "./trust.tsx";

/** Takes the user through trust and set-up, and shows its children once the local Spark may run. */
export function SparkGate({ children }: { readonly children: ReactNode }): ReactNode {
  const trust = useQuery(ask("isTrusted"));
  const spark = useQuery(ask("describeSpark"));
  const error = trust.error ?? spark.error;
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (trust.data === false) return <TrustPrompt>This runs the project's own code on a local Spark.</TrustPrompt>;
  if (!trust.data || !spark.data) return <Loading>Looking for Python and Java…</Loading>;
  if (spark.data.kind === "lacking") return <Lacking missing={spark.data.missing} />;
  return spark.data.kind === "installable" ? <SetUp version={spark.data.sparkVersion} /> : children;
}

function Lacking({ missing }: { readonly missing: readonly MissingProgram[] }): ReactNode {
  return (
    <EmptyState
      icon={PackageX}
      tone="caution"
      title={`The local Spark needs ${missing.map(({ name }) => name).join(" and ")}`}
      actions={<Button onPress={dataChanged}>Look again</Button>}
    >
      {missing.map(({ advice }) => advice).join(" ")}
    </EmptyState>
  );
}

const SET_UP_CHANNEL = "spark-set-up";

/** Held outside the pane that shows it, so that a switch of tabs does not end the download. */
const useSetUp = create<{ readonly isRunning: boolean; readonly fault: string | null }>(() => ({
  isRunning: false,
  fault: null,
}));

async function setUp(): Promise<void> {
  useSetUp.setState({ isRunning: true, fault: null });
  forgetProgress(SET_UP_CHANNEL);
  try {
    await backend().setUpSpark(SET_UP_CHANNEL);
    dataChanged();
  } catch (error) {
    useSetUp.setState({ fault: messageOf(error) });
  } finally {
    useSetUp.setState({ isRunning: false });
  }
}

function SetUp({ version }: { readonly version: string }): ReactNode {
  const { isRunning, fault } = useSetUp();
  const progress = useProgress(SET_UP_CHANNEL);
  const action = isRunning ? (
    <ProgressLine progress={progress} label="Starting…" onCancel={() => cancelQuietly(SET_UP_CHANNEL)} />
  ) : (
    <Button variant="primary" onPress={() => void setUp()}>
      {fault ? "Try again" : "Set up Spark"}
    </Button>
  );
  return (
    <EmptyState
      icon={Download}
      tone={fault ? "bad" : "neutral"}
      title={fault ? "Spark was not set up" : "Set up the local Spark"}
      actions={action}
    >
      {fault ??
        `Selvedge downloads pyspark ${version}, about 550 MB with pandas, into a Python environment of its own. This is needed once, for all projects.`}
    </EmptyState>
  );
}
