import { protocol, session } from "electron";
import { RENDERER_FOLDER } from "../backend/installation.ts";
import { readPageFile } from "../backend/page-files.ts";

const SCHEME = "selvedge";

/** A scheme of our own, since a `file:` page can read any file and takes no CSP header. */
export const PAGE_URL = `${SCHEME}://app/`;

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Serves the built renderer, and denies it every permission but that of a Copy button. */
export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = await readPageFile(RENDERER_FOLDER, new URL(url).pathname, null);
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });

  const { defaultSession } = session;
  const isAllowed = (permission: string): boolean => permission === "clipboard-sanitized-write";
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
}
