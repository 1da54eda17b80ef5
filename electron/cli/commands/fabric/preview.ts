import { previewRemotely } from "../../../backend/fabric/remote-preview.ts";
import { findConfig } from "../../find-workspace.ts";
import type { TrustOptions } from "../../outcome.ts";
import type { Previewed } from "../../output/preview-lines.ts";
import { selectDocuments } from "../../select-documents.ts";
import { withContext } from "../../with-context.ts";

/** The options of `selvedge preview --engine fabric`. */
export interface RemoteOptions extends TrustOptions {
  readonly limit: number;
  readonly workspace?: string;
  readonly allowWrites?: boolean;
}

/** Runs the saved checks in a workspace, one after another, so that they share one Spark session. */
export function previewOnFabric(paths: readonly string[], options: RemoteOptions): Promise<Previewed[]> {
  const { limit, allowWrites = false } = options;
  return withContext(options, async ({ context, work }) => {
    const documents = await selectDocuments(context.root, await context.project(), paths);
    const { config } = await findConfig(context, options.workspace);
    const previewed: Previewed[] = [];
    for (const document of documents) {
      work.report({ label: `Previewing ${document.id} in ${config.workspace}`, fraction: null });
      const subject = { kind: "document", path: document.path, text: document.text } as const;
      const result = await previewRemotely(context, config, { subject, limit, allowWrites }, work);
      previewed.push({ document, result, lacking: [] });
    }
    return previewed;
  });
}
