import { findDataFolder } from "../../backend/data-folder.ts";
import { setTrusted } from "../../backend/trust.ts";
import { requireProject } from "../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../outcome.ts";
import { printable } from "../output/terminal-text.ts";

/** Gives or takes back the trust that the window also goes by. */
export async function trust(options: CommonOptions & { readonly revoke?: boolean }): Promise<Outcome> {
  const root = await requireProject(options.project);
  const trusted = !options.revoke;
  await setTrusted({ dataFolder: findDataFolder(), root }, trusted);
  const state = trusted
    ? 'is trusted: its code may run on this machine. "selvedge trust --revoke" takes that back.'
    : "is not trusted: none of its code will run.";
  return { exitCode: EXIT.ok, json: { root, trusted }, lines: () => [`${printable(root)} ${state}`] };
}
