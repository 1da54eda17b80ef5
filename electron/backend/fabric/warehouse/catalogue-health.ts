import type { Project } from "../../../../shared/project/model.ts";
import type { DayTotals, Health, Status } from "../../../../shared/workspace/model.ts";
import { documentSignature, importedHelpers } from "../../../../shared/workspace/signatures.ts";
import { hashOfText, sha256 } from "../../workspaces/hashes.ts";

/** The part of a workspace's health that its catalogue alone decides. */
export interface Recorded {
  readonly builtAt: string;
  readonly statuses: readonly { readonly signature: string; readonly status: Omit<Status, "path" | "isChanged"> }[];
  readonly days: readonly DayTotals[];
}

/** Sets what is recorded beside the files as they are now. It reaches no network. */
export function healthOf(recorded: Recorded | null, project: Project): Health {
  if (!recorded) return { builtAt: null, statuses: [], days: [] };
  const checks = project.documents.filter(({ kind }) => kind === "Assumption" || kind === "Test");
  const documents = new Map(checks.map((document) => [document.id, document]));
  const statuses = recorded.statuses.map(({ signature, status }): Status => {
    const document = documents.get(status.id);
    const file = document && project.fileAt(document.itemId, document.path);
    const current =
      file && documentSignature(file, importedHelpers(project, file), (each) => hashOfText(each) ?? "", sha256);
    return { ...status, path: document?.path ?? null, isChanged: current !== signature };
  });
  return { builtAt: recorded.builtAt, statuses, days: recorded.days };
}
