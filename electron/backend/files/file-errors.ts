import { Refusal } from "../../../shared/refusal.ts";

const NO_ROOM = "the disk is full. Free some space and try again";
const NO_PERMISSION = "it is read-only, or you lack permission. Change its permissions and try again";

const REASONS: Readonly<Record<string, readonly [code: string, reason: string]>> = {
  ENOSPC: ["disk-full", NO_ROOM],
  EDQUOT: ["disk-full", NO_ROOM],
  EFBIG: ["disk-full", "the disk does not allow a file of this size. Make the file smaller and try again"],
  EACCES: ["permission-denied", NO_PERMISSION],
  EPERM: ["permission-denied", NO_PERMISSION],
  EROFS: ["permission-denied", "the disk is read-only. Copy the project to a disk that you can write to"],
  EBUSY: ["file-busy", "another program is using it. Close it there and try again"],
  EEXIST: ["already-exists", "something with that name is already there. Move it or choose another name"],
  EISDIR: ["not-a-file", "it is a folder. Name a file instead"],
  ENOTDIR: ["not-a-folder", "part of its path is a file and not a folder. Move that file and try again"],
  ENOENT: ["not-found", "it does not exist. Check the path"],
  ENAMETOOLONG: ["name-too-long", "its name is too long for this disk. Choose a shorter name"],
  ELOOP: ["link-loop", "its symbolic links form a loop. Remove one of them"],
};

/** The system's code for a failure, such as `ENOENT`. */
export function errorCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Gives null in place of a failure that only means "nothing is at that path". */
export async function unlessMissing<Result>(operation: Promise<Result>): Promise<Result | null> {
  try {
    return await operation;
  } catch (error) {
    const code = errorCodeOf(error);
    if (code === "ENOENT" || code === "ENOTDIR") return null;
    throw error;
  }
}

/** Turns the disk failures that a user can remedy into refusals that begin "Cannot <action>". */
export async function explainingFailure<Result>(action: string, operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    const known = REASONS[errorCodeOf(error) ?? ""];
    throw known ? new Refusal(known[0], `Cannot ${action}: ${known[1]}.`) : error;
  }
}
