import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { DropZone, FileTrigger, isFileDropItem } from "react-aria-components";
import { showOverlay } from "../app/dialog-store.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/toasts.tsx";
import { lastPart } from "../ui/words.ts";

function addSample(relationId: string, file: File | undefined): void {
  if (file) showOverlay({ kind: "add-sample", relationId, file });
}

interface Props {
  readonly relationId: string;
  readonly className: string;
  readonly children: ReactNode;
}

/** An area that takes a dropped file as a relation's sample. */
export function SampleDrop({ relationId, className, children }: Props): ReactNode {
  return (
    <DropZone
      className={`sample-drop ${className}`}
      aria-label={`Drop a sample for ${lastPart(relationId)}`}
      onDrop={({ items }) => {
        const item = items.find(isFileDropItem);
        if (item) attempt(item.getFile().then((file) => addSample(relationId, file)));
      }}
    >
      {children}
    </DropZone>
  );
}

export function ChooseFile({
  relationId,
  quiet,
}: {
  readonly relationId: string;
  readonly quiet?: boolean;
}): ReactNode {
  return (
    <FileTrigger onSelect={(files) => addSample(relationId, files?.[0])}>
      <Button variant={quiet ? "quiet" : "plain"} icon={FileUp}>
        Choose a file
      </Button>
    </FileTrigger>
  );
}
