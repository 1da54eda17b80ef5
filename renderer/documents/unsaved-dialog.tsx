import type { ReactNode } from "react";
import { closeDialog } from "../app/dialog-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/toasts.tsx";
import { lastPart } from "../ui/words.ts";
import { closeTab, discardAndClose, saveFile } from "./file-actions.ts";

export function UnsavedDialog({ path }: { readonly path: string }): ReactNode {
  const save = (): void => {
    closeDialog();
    attempt(saveFile(path).then((isSaved) => isSaved && closeTab(path)));
  };
  const discard = (): void => {
    closeDialog();
    attempt(discardAndClose(path));
  };
  return (
    <Dialog
      title="Save your edits?"
      onClose={closeDialog}
      onSubmit={save}
      actions={
        <>
          <Button variant="quiet" onPress={closeDialog}>
            Cancel
          </Button>
          <Button onPress={discard}>Discard edits</Button>
          <Button variant="primary" type="submit" autoFocus>
            Save
          </Button>
        </>
      }
    >
      <p>
        <code>{lastPart(path)}</code> has edits that are not saved.
      </p>
    </Dialog>
  );
}
