import type { FabricRequests } from "../../../shared/api/fabric.ts";
import { requireProjectPath } from "../files/project-path.ts";
import type { Session } from "../session/session.ts";

// Each is loaded by its first request, so that opening a project waits for none of them.
const configs = () => import("../workspaces/fabric/configs.ts");
const signIns = () => import("./service/sign-in.ts");
const pulled = () => import("./pull/keep-pulled.ts");

/** A project's Fabric workspaces, and all that reaches them but Build, Load and Test. */
export function fabricHandlers(session: Session): FabricRequests {
  const { dataFolder } = session.host;

  async function inWorkspace(path: string) {
    const { context } = await session.project();
    const { config } = await (await configs()).readConfig(context.root, path);
    return { context, config };
  }

  return {
    listWorkspaces: () => session.withFiles(async ({ context }) => (await configs()).listWorkspaces(context)),

    createWorkspace: (path, config) =>
      session.withFiles(async ({ root, live }) => {
        await (await configs()).createConfig(root, path, config);
        await live.refresh([path]);
      }),

    markDev: (path, isDev) => session.withFiles(async ({ context }) => (await configs()).markDev(context, path, isDev)),

    describeSignIn: async () => (await signIns()).readSignIn(dataFolder),

    async setSignIn(signIn) {
      // What one identity has started is ended by it, and serves no other.
      await (await session.project().catch(() => null))?.context.remote.reset();
      await (await signIns()).writeSignIn(dataFolder, signIn);
    },

    testConnection: (channel, workspace) =>
      session.work(channel, async (work) => {
        const { context, config } = await inWorkspace(workspace);
        return (await import("./check-connection.ts")).checkConnection(context, config, work);
      }),

    previewRemotely: (channel, request) =>
      session.work(channel, async (work) => {
        if (request.subject.kind === "document") requireProjectPath(request.subject.path);
        const { context, config } = await inWorkspace(request.workspace);
        return (await import("./remote-preview.ts")).previewRemotely(context, config, request, work);
      }),

    pullSamples: (channel, request) =>
      session.work(channel, async (work) => {
        const [{ context, config }, run] = await Promise.all([inWorkspace(request.workspace), session.startRun(work)]);
        return (await import("./pull/pull-samples.ts")).pullSamples(context, config, run, [request.of], request);
      }),

    async keepPulledSample(relationId) {
      const [{ live }, run] = await Promise.all([session.project(), session.startRun()]);
      const path = await (await pulled()).keepPulledSample(run, relationId);
      await live.refresh([path]);
      return path;
    },

    async discardPulledSample(relationId) {
      const run = await session.startRun();
      await (await pulled()).discardPulledSample(run, relationId);
    },
  };
}
