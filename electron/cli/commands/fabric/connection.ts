import type { ConnectionStep, SignIn } from "../../../../shared/api/fabric.ts";
import { findDataFolder } from "../../../backend/data-folder.ts";
import { checkConnection } from "../../../backend/fabric/check-connection.ts";
import { readSignIn, writeSignIn } from "../../../backend/fabric/service/sign-in.ts";
import { findConfig } from "../../find-workspace.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { printable, printableLines, styled, type Style } from "../../output/terminal-text.ts";
import { withContext } from "../../with-context.ts";

const MARKS: Readonly<Record<ConnectionStep["outcome"], readonly [mark: string, style: Style]>> = {
  ok: ["✓", "green"],
  failed: ["✗", "red"],
  "not tried": ["·", "dim"],
};

/** Tries each step on the way to a workspace, and names any that fails. */
export function test(given: string | undefined, options: CommonOptions & { workspace?: string }): Promise<Outcome> {
  return withContext(options, async ({ context, work }) => {
    const { config } = await findConfig(context, given ?? options.workspace);
    const steps = await checkConnection(context, config, work);
    const ok = steps.every(({ outcome }) => outcome !== "failed");
    return { exitCode: ok ? EXIT.ok : EXIT.failed, json: { ok, steps }, lines: () => steps.flatMap(stepLines) };
  });
}

/** Shows or chooses the way to sign in. The sign-in itself waits for the first request that needs it. */
export async function signIn(method: SignIn["method"] | undefined, { tenant }: { tenant?: string }): Promise<Outcome> {
  const dataFolder = findDataFolder();
  if (method !== undefined || tenant !== undefined) {
    await writeSignIn(dataFolder, {
      method: method ?? (await readSignIn(dataFolder)).method,
      tenantId: tenant ?? null,
    });
  }
  const chosen = await readSignIn(dataFolder);
  const where = chosen.tenantId === null ? "" : `, in the tenant ${printable(chosen.tenantId)}`;
  return {
    exitCode: EXIT.ok,
    json: chosen,
    lines: () => [`Selvedge signs in by ${chosen.method}${where}. Try it with "selvedge workspace test".`],
  };
}

function stepLines({ name, outcome, message }: ConnectionStep): string[] {
  const [mark, style] = MARKS[outcome];
  const details = message === null ? [] : printableLines(message).map((line) => `  ${line}`);
  return [`${styled(style, mark)} ${printable(name)}: ${styled(style, outcome)}`, ...details];
}
