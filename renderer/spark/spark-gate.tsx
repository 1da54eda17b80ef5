import { useQuery } from "@tanstack/react-query";
import { Download, PackageX } from "lucide-react";
import type { ReactNode } from "react";
import type { MissingProgram } from "../../shared/api/python.ts";
import { backend } from "../backend/connection.ts";
import { useJob } from "../backend/progress.ts";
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

function SetUp({ version }: { readonly version: string }): ReactNode {
  const job = useJob((channel) => backend().setUpSpark(channel), dataChanged);
  const start = (
    <Button variant="primary" onPress={() => job.mutate()}>
      {job.error ? "Try again" : "Set up Spark"}
    </Button>
  );
  return (
    <EmptyState
      icon={Download}
      tone={job.error ? "bad" : "neutral"}
      title={job.error ? "Spark was not set up" : "Set up the local Spark"}
      actions={job.isPending ? <ProgressLine progress={job.progress} label="Starting…" onCancel={job.cancel} /> : start}
    >
      {job.error?.message ??
        `Selvedge downloads pyspark ${version}, about 550 MB with pandas, into a Python environment of its own. This is needed once, for all projects.`}
    </EmptyState>
  );
}
