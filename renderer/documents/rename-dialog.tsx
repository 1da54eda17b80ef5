import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { closeDialog } from "../app/dialog-store.ts";
import { useProject } from "../project/project-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { isDirty } from "./buffer.ts";
import { bufferAt } from "./documents-store.ts";
import { renameFile } from "./file-actions.ts";

export function RenameDialog({ path }: { readonly path: string }): ReactNode {
  const currentName = useProject((project) => project.documents.get(path)?.name ?? "");
  const [name, setName] = useState(currentName);
  const renaming = useMutation({ mutationFn: () => renameFile(path, name) });
  const buffer = bufferAt(path);
  const rename = (): void => {
    if (name === currentName) closeDialog();
    // Given here, and not to `useMutation`, so that it is skipped when a conflict has taken this dialog's place.
    else renaming.mutate(undefined, { onSuccess: closeDialog });
  };
  return (
    <Dialog
      title="Rename Assumption"
      onClose={closeDialog}
      onSubmit={rename}
      actions={
        <>
          <Button onPress={closeDialog}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={renaming.isPending}>
            {buffer && isDirty(buffer) ? "Save and rename" : "Rename"}
          </Button>
        </>
      }
    >
      <TextField
        label="Name"
        hint="Schema.Object. The file's name and its ID change together, and so does a Python class."
        code
        takesFocus
        value={name}
        onChange={(value) => {
          setName(value);
          renaming.reset();
        }}
        error={renaming.error?.message}
      />
    </Dialog>
  );
}
