import type { Backend } from "../../../shared/api/backend.ts";
import type { Session } from "../session/session.ts";
import { moveToBin, restoreFromBin } from "./bin.ts";
import { readFileVersion } from "./file-version.ts";
import { moveFile } from "./move-file.ts";
import { requireProjectPath, resolveInProject } from "./project-path.ts";
import { saveFile } from "./save-file.ts";

type FileHandlers = Pick<
  Backend,
  "readFile" | "saveFile" | "moveFile" | "deleteFile" | "restoreFile" | "listDrafts" | "keepDraft" | "discardDraft"
>;

/** Reading, saving, moving, deleting and drafts. */
export function fileHandlers(session: Session): FileHandlers {
  return {
    readFile: (path) => session.withFiles(async ({ root }) => readFileVersion(await resolveInProject(root, path))),

    saveFile: (edit) =>
      session.withFiles(async ({ root, drafts, live }) => {
        const outcome = await saveFile(root, edit);
        if (outcome.kind === "saved") await drafts.discard(edit.path);
        await live.refresh([edit.path]);
        return outcome;
      }),

    moveFile: (path, newPath) =>
      session.withFiles(async (open) => {
        await moveFile(open, path, newPath);
        await open.live.refresh([path, newPath]);
      }),

    deleteFile: (path) =>
      session.withFiles(async (open) => {
        const token = await moveToBin(open, path);
        await open.live.refresh([path]);
        return token;
      }),

    restoreFile: (token) =>
      session.withFiles(async (open) => {
        const path = await restoreFromBin(open, token);
        await open.live.refresh([path]);
        return path;
      }),

    listDrafts: () => session.withFiles(({ drafts }) => drafts.list()),

    keepDraft: (draft) =>
      session.withFiles(({ drafts }) => {
        // The disk is not consulted: a draft matters most when the project's folder has gone.
        requireProjectPath(draft.path);
        return drafts.keep(draft);
      }),

    discardDraft: (path) => session.withFiles(({ drafts }) => drafts.discard(path)),
  };
}
