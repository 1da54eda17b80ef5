import { useMutation, useQuery } from "@tanstack/react-query";
import { ArrowUp, Folder, FolderCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Input, ListBox, ListBoxItem } from "react-aria-components";
import { closeDialog } from "../app/dialog-store.ts";
import { askLive } from "../backend/queries.ts";
import { openProject } from "../project/project-actions.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice, Spinner } from "../ui/feedback.tsx";

/** The browser's stand-in for the native folder dialog. It lists the folders of the machine that runs Selvedge. */
export function FolderDialog(): ReactNode {
  const [path, setPath] = useState<string | null>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const { data: listing, error, isPlaceholderData } = useQuery(askLive("listFolders", path));
  const opening = useMutation({ mutationFn: openProject });
  const shown = typed ?? (isPlaceholderData ? path : listing?.path) ?? path ?? "";
  const failure = opening.error ?? error;
  const goTo = (next: string | null): void => {
    setPath(next);
    setTyped(null);
    opening.reset();
  };

  return (
    <Dialog
      title="Open a project"
      size="medium"
      onClose={closeDialog}
      onSubmit={() => opening.mutate(shown)}
      actions={
        <>
          <span className="grow muted">
            {opening.isPending ? (
              <Spinner>Opening…</Spinner>
            ) : listing?.isProject && typed === null ? (
              "This folder is a Weaver project."
            ) : (
              "Choose the folder that holds Lakehouse or Warehouse."
            )}
          </span>
          <Button onPress={closeDialog}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={shown === "" || opening.isPending}>
            Open
          </Button>
        </>
      }
    >
      <div className="row">
        <IconButton
          icon={ArrowUp}
          label="Parent folder"
          isDisabled={listing?.parent === null}
          onPress={() => goTo(listing?.parent ?? null)}
        />
        <Input
          className="input code"
          aria-label="Folder"
          autoFocus
          spellCheck={false}
          value={shown}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || typed === null) return;
            // The first Enter shows the typed folder, and the second opens it.
            event.preventDefault();
            goTo(typed);
          }}
        />
      </div>
      {failure && <Notice tone="bad">{failure.message}</Notice>}
      <ListBox
        className="options folder-list grow"
        aria-label="Folders"
        items={listing?.folders ?? []}
        onAction={(key) => goTo(String(key))}
        renderEmptyState={() => <p className="options-note">No folders in here.</p>}
      >
        {(folder) => (
          <ListBoxItem id={folder.path} className="option" textValue={folder.name}>
            {folder.isProject ? <FolderCheck /> : <Folder />}
            <span className="option-label truncate">{folder.name}</span>
            {folder.isProject && <span className="option-detail">Weaver project</span>}
          </ListBoxItem>
        )}
      </ListBox>
    </Dialog>
  );
}
