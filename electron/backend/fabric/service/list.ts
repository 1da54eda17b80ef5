import { z } from "zod";
import type { Fabric, FabricWork } from "../fabric.ts";
import { FabricError } from "./fabric-error.ts";

const PAGE = z.object({
  value: z.array(z.object({ id: z.string().regex(/^[\w-]+$/), displayName: z.string(), type: z.string().nullish() })),
  continuationToken: z.string().nullish(),
  continuationUri: z.string().nullish(),
});

type Page = z.infer<typeof PAGE>;

/** A workspace or an item. */
export type Listed = Page["value"][number];

/** Every page of a list. `root` is the service's, which a later page may not leave. */
export async function listAll(call: Fabric["call"], root: string, first: string, work: FabricWork): Promise<Listed[]> {
  const listed: Listed[] = [];
  const seen = new Set<string>();
  for (let path: string | null = first; path !== null;) {
    if (seen.has(path)) throw new FabricError("fabric-unreadable", "Fabric's list goes round in a circle. Try again.");
    seen.add(path);
    const page: Page = await call({ service: "fabric", method: "GET", path, shape: PAGE }, work);
    listed.push(...page.value);
    path = nextPath(page, root, first);
  }
  return listed;
}

function nextPath({ continuationToken, continuationUri }: Page, root: string, first: string): string | null {
  if (continuationToken) {
    // It comes percent-encoded, so only what could not be in an encoded token is encoded.
    const token = continuationToken.replace(/[^%]+/g, encodeURIComponent);
    return `${first}${first.includes("?") ? "&" : "?"}continuationToken=${token}`;
  }
  if (!continuationUri) return null;
  const next = URL.canParse(continuationUri) ? new URL(continuationUri).href : "";
  if (next.startsWith(`${root}/`)) return next.slice(root.length);
  throw new FabricError(
    "fabric-unreadable",
    "Fabric's list goes on at another host, to which Selvedge does not send your token. Check for a proxy.",
  );
}
