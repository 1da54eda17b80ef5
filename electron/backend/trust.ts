import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { UNTRUSTED } from "../../shared/api/python.ts";
import { Refusal } from "../../shared/refusal.ts";
import { foldersOf } from "./data-folder.ts";
import { explainingFailure } from "./files/file-errors.ts";
import { readRecord, writeRecord } from "./files/record-file.ts";
import { isInProject, requireDataOutside } from "./outside-project.ts";

/** A project, and where the user's word on it is kept. */
export interface TrustScope {
  readonly dataFolder: string;
  /** The project's real path. */
  readonly root: string;
  /** `--trust`, which holds for one command. */
  readonly trust?: boolean | undefined;
}

const TRUST = z.object({ version: z.literal(1), root: z.string() });

/** Whether the project's code may run. A record that the project could have brought with it does not count. */
export async function isTrusted(scope: TrustScope): Promise<boolean> {
  if (scope.trust) return true;
  if (await isInProject(scope.root, scope.dataFolder)) return false;
  return (await readRecord(fileOf(scope), TRUST))?.root === scope.root;
}

/** Gives or takes back trust, for every window and command. */
export async function setTrusted(scope: TrustScope, trusted: boolean): Promise<void> {
  if (!trusted) return explainingFailure("revoke trust", () => rm(fileOf(scope), { force: true }));
  await requireDataOutside(scope, "remember trust");
  await writeRecord(fileOf(scope), { version: 1, root: scope.root });
}

/** Refuses as `UNTRUSTED`. `action` starts the sentence, as "Running Python" does. */
export async function requireTrust(scope: TrustScope, action: string): Promise<void> {
  if (await isTrusted(scope)) return;
  throw new Refusal(
    UNTRUSTED,
    `${action} needs your trust in this project, as its code can do all that you can. ` +
      'If you trust its authors, say so in the window, run "selvedge trust", or add --trust to one command.',
  );
}

function fileOf({ dataFolder, root }: TrustScope): string {
  return join(foldersOf(dataFolder, root).home, "trust.json");
}
