import type { Backend, WindowEvents } from "../../shared/api/backend.ts";
import { connect, type Channel } from "../../shared/api/wire.ts";
import { appHandlers } from "./app/app-handlers.ts";
import { authoringHandlers } from "./authoring/authoring-handlers.ts";
import { fileHandlers } from "./files/file-handlers.ts";
import { previewHandlers } from "./session/preview-handlers.ts";
import { projectHandlers } from "./session/project-handlers.ts";
import { createSession, type Host } from "./session/session.ts";
import { validateRequests } from "./session/validate-requests.ts";

/** Answers one window's requests until its channel closes. The writes that it has asked for are still finished. */
export function serveBackend(channel: Channel, host: Host): void {
  // A window that has gone needs no news.
  const session = createSession(host, (change) => void window.projectChanged(change).catch(() => {}));
  const handlers: Backend = {
    ...appHandlers(host),
    ...projectHandlers(session),
    ...fileHandlers(session),
    ...authoringHandlers(session),
    ...previewHandlers(session),
  };
  const window = connect<WindowEvents>(channel, validateRequests(handlers));
  channel.onClose(() => void session.close());
}
