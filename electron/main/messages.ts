/** The IPC channels between the preload script and the main process. */
export const IPC = {
  requestPort: "selvedge:request-port",
  port: "selvedge:port",
  chooseFolder: "selvedge:choose-folder",
  menuCommand: "selvedge:menu-command",
} as const;

/** From the main process to the backend's. `window` and `engine` each come with a port. */
export type ToBackend =
  | { readonly kind: "window"; readonly startRoot: string | null }
  | { readonly kind: "engine"; readonly id: number }
  | { readonly kind: "stop" };

/** From the backend's process to the main one, which alone can fork. */
export interface FromBackend {
  readonly kind: "spawn-engine" | "kill-engine";
  readonly id: number;
}
