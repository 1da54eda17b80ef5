import { Refusal } from "../../shared/refusal.ts";

/** Refuses a Node older than 22.12. Called before a command's code is loaded, as loading it there may crash. */
export function requireRecentNode(command: string, version = process.versions.node): void {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12)) return;
  throw new Refusal(
    "node-too-old",
    `${command} needs Node 22.12 or later, and this is Node ${version}. Install a newer one from https://nodejs.org. ` +
      "The commands check, new and preview run on Node 20.",
  );
}
