import { useEffect, useRef, type ReactNode } from "react";
import type { SampleAddition } from "../../shared/api/samples.ts";
import type { SampleAnswer } from "../../shared/preview/question.ts";
import { closeOverlay } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { cancelQuietly, progressed, useJob } from "../backend/progress.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { ProgressLine } from "../ui/progress.tsx";
import { showToast } from "../ui/toasts.tsx";
import { lastPart } from "../ui/words.ts";
import { Question } from "./question.tsx";
import { upload } from "./upload.ts";

function finish(addition: SampleAddition): void {
  if (addition.kind !== "added") return;
  closeOverlay();
  showToast({ tone: "good", message: `Added ${addition.path}.` });
}

/** Reads a dropped file, asks what it leaves open, and keeps it as the relation's sample. */
export function AddSampleDialog({ relationId, file }: { readonly relationId: string; readonly file: File }): ReactNode {
  const sent = useRef<string>(null);
  const sending = useRef(new AbortController());
  const job = useJob(async (channel, answers: readonly SampleAnswer[]) => {
    const report = (fraction: number): void => progressed(channel, { label: `Copying ${file.name}`, fraction });
    sent.current ??= await upload(file, sending.current.signal, report);
    sending.current.signal.throwIfAborted();
    return backend().addSample(channel, { relationId, fileName: file.name, uploadId: sent.current, answers });
  }, finish);
  const { mutate, data, error, variables: answers = [] } = job;
  useEffect(() => mutate([]), [mutate]);
  const close = (): void => {
    sending.current.abort();
    if (sent.current !== null) cancelQuietly(sent.current);
    closeOverlay();
  };
  return (
    <Dialog
      title={`Add a sample for ${lastPart(relationId)}`}
      size="medium"
      onClose={close}
      actions={<Button onPress={close}>{error ? "Close" : "Cancel"}</Button>}
    >
      {job.isPending && <ProgressLine progress={job.progress} label={`Reading ${file.name}`} />}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {data?.kind === "question" && (
        <Question question={data.question} onAnswer={(answer) => mutate([...answers, answer])} />
      )}
    </Dialog>
  );
}
