import { z } from "zod";
import type { FabricRequests } from "../../../shared/api/fabric.ts";
import { count, SUBJECT, text, type ArgumentShapes } from "../session/argument-shapes.ts";

const CONFIG = z.object({
  workspace: text,
  catalogue: text.nullable(),
  environment: text.nullable(),
  targets: z.record(text, text),
});

const PULLED = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("relations"), relationIds: z.array(text) }),
  z.object({ kind: z.literal("inputs"), path: text }),
  z.object({ kind: z.literal("item"), itemId: text }),
]);

export const FABRIC_ARGUMENTS: ArgumentShapes<FabricRequests> = {
  listWorkspaces: z.tuple([]),
  createWorkspace: z.tuple([text, CONFIG]),
  markDev: z.tuple([text, z.boolean()]),
  describeSignIn: z.tuple([]),
  setSignIn: z.tuple([
    z.object({ method: z.enum(["azure-cli", "browser", "service-principal"]), tenantId: text.nullable() }),
  ]),
  testConnection: z.tuple([text, text]),
  previewRemotely: z.tuple([
    text,
    z.object({ workspace: text, subject: SUBJECT, limit: count, allowWrites: z.boolean() }),
  ]),
  pullSamples: z.tuple([text, z.object({ workspace: text, of: PULLED, rowLimit: count, filter: text.nullable() })]),
  keepPulledSample: z.tuple([text]),
  discardPulledSample: z.tuple([text]),
};
