import type { Files } from "../../support/check-project.ts";
import { pickFile, type Mutation, type Random } from "./mutation.ts";

function deleteFile(files: Files, random: Random): Files | null {
  const doomed = pickFile(files, random, /./);
  return Object.fromEntries(Object.entries(files).filter(([path]) => path !== doomed));
}

function addStrayFile(files: Files, random: Random): Files | null {
  const neighbour = pickFile(files, random, /\//);
  if (neighbour === null) return null;
  const name = random.pick(["README.md", ".gitkeep", ".DS_Store", "draft.sql.orig", "_ignore/Draft.sql"]);
  return { ...files, [neighbour.replace(/[^/]+$/, name)]: "Notes.\n" };
}

/** Changes to which files there are, where they are, and how they refer to each other. */
export const PROJECT_MUTATIONS: readonly Mutation[] = [deleteFile, addStrayFile];
