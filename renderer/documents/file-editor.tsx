import type { ReactNode } from "react";
import { useDialog } from "../app/dialog-store.ts";
import { CodeEditor, type Mark } from "../editor/code-editor.tsx";
import { useProject } from "../project/project-store.ts";
import type { Buffer } from "./buffer.ts";
import { useDocuments } from "./documents-store.ts";
import { changeFile } from "./file-actions.ts";

interface Props {
  readonly buffer: Buffer;
  readonly marks: readonly Mark[] | null;
}

/** The editor of an open file, which follows requests to show a place in it or to take the keyboard. */
export function FileEditor({ buffer: { path, text }, marks }: Props): ReactNode {
  const document = useProject((project) => project.documents.get(path));
  const reveal = useDocuments((state) => (state.reveal?.path === path ? state.reveal.span : null));
  const awaitsFocus = useDocuments((state) => state.awaitsFocus === path);
  const isDialogOpen = useDialog((dialog) => dialog !== null);
  return (
    <div className="pane">
      <CodeEditor
        label={`Text of ${path}`}
        language={document?.language ?? null}
        text={text}
        onEdit={(change) => changeFile(path, change)}
        marks={marks}
        startFolded={document?.kind === "Assumption"}
        takesFocus={awaitsFocus && !isDialogOpen}
        onFocusTaken={() => useDocuments.setState({ awaitsFocus: null })}
        reveal={reveal}
        onRevealed={() => useDocuments.setState({ reveal: null })}
      />
    </div>
  );
}
