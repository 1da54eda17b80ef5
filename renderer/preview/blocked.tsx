import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { DropZone, FileTrigger, isFileDropItem } from "react-aria-components";
import type { MissingSample, PreviewResult } from "../../shared/preview/result.ts";
import { Refusal } from "../../shared/refusal.ts";
import { backend } from "../backend/connection.ts";
import { Button } from "../ui/button.tsx";
import { Notice, Spinner } from "../ui/feedback.tsx";
import { attempt, showToast } from "../ui/toasts.tsx";

/** A file travels to the backend in one message, so a larger one is copied into the project by hand. */
const LARGEST_UPLOAD_MEGABYTES = 64;

/** Names what lacks data, and takes a file for it. */
export function Blocked({ result }: { readonly result: PreviewResult }): ReactNode {
  return (
    <div className="result-reason stack grow scroll">
      <p>{result.message}</p>
      {result.missing.map((missing) => (
        <SampleDrop key={missing.relationId} missing={missing} />
      ))}
    </div>
  );
}

function SampleDrop({ missing }: { readonly missing: MissingSample }): ReactNode {
  const { name, columnNames } = missing;
  const upload = useMutation({
    mutationFn: (file: File) => addSample(missing, file),
    onSuccess: (path) => showToast({ tone: "good", message: `Added ${path}.` }),
  });
  return (
    <>
      {upload.error && <Notice tone="bad">{upload.error.message}</Notice>}
      <DropZone
        className="sample-drop row"
        aria-label={`Drop a sample for ${name}`}
        onDrop={({ items }) => {
          const item = items.find(isFileDropItem);
          if (item) attempt(item.getFile().then(upload.mutate));
        }}
      >
        <FileUp />
        <span className="grow">
          <strong>Drop a sample for {name}</strong>
          <span className="list-row-note">
            CSV, Parquet or JSON Lines{columnNames.length > 0 && `, with the columns ${columnNames.join(", ")}`}
          </span>
        </span>
        {upload.isPending && <Spinner>Reading…</Spinner>}
        <FileTrigger onSelect={(files) => files?.[0] && upload.mutate(files[0])}>
          <Button isDisabled={upload.isPending}>Choose a file</Button>
        </FileTrigger>
      </DropZone>
    </>
  );
}

async function addSample({ relationId, samplePath }: MissingSample, file: File): Promise<string> {
  if (file.size > LARGEST_UPLOAD_MEGABYTES * 2 ** 20) {
    throw new Refusal(
      "sample-too-large",
      `${file.name} is over ${LARGEST_UPLOAD_MEGABYTES} MB, the most that can be dropped here. Copy it into the project as ${samplePath}, with its own extension.`,
    );
  }
  return backend().addSample({ relationId, fileName: file.name, base64: await toBase64(file) });
}

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("error", () => reject(new Refusal("sample-unreadable", `${file.name} could not be read.`)));
    reader.addEventListener("load", () => {
      const url = typeof reader.result === "string" ? reader.result : "";
      resolve(url.split(";base64,")[1] ?? "");
    });
    reader.readAsDataURL(file);
  });
}
