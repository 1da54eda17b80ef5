import { realpath } from "node:fs/promises";
import { Refusal } from "../../shared/refusal.ts";
import { PROJECT_SIGNS, requireProjectRoot } from "../backend/app/project-root.ts";
import { findProjectRoot } from "../backend/project/load-project.ts";

/** The real path of the named project, or else of the one around the working directory, if there is one. */
export async function locateProject(named: string | undefined): Promise<string | null> {
  if (named !== undefined) return requireProjectRoot(named);
  const found = findProjectRoot(process.cwd());
  return found === null ? null : realpath(found);
}

/** As `locateProject`, for a command that can do nothing without one. */
export async function requireProject(named: string | undefined): Promise<string> {
  const root = await locateProject(named);
  if (root !== null) return root;
  const advice = "Run this inside one, or name one with --project DIR.";
  throw new Refusal("not-a-project", `${process.cwd()} is not in a Weaver project. ${PROJECT_SIGNS} ${advice}`);
}
