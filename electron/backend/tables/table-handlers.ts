import type { TableRequests } from "../../../shared/api/tables.ts";
import type { Session } from "../session/session.ts";

/** The view of one table. Its modules load late, so that the tree need not wait for the SQL compiler. */
export function tableHandlers(session: Session): TableRequests {
  return {
    async describeData(relationId) {
      const { describeData } = await import("./describe-data.ts");
      return describeData(await session.startRun(), relationId);
    },

    profileTable: (channel, relationId) =>
      session.work(channel, async (work) => {
        const { profileTable } = await import("./profile-table.ts");
        return profileTable(await session.startRun(work), relationId);
      }),

    async listOutsideNames() {
      const { listOutsideNames } = await import("./outside-names.ts");
      return listOutsideNames(await session.startRun());
    },

    generateSamples: (channel, generation) =>
      session.work(channel, async (work) => {
        const { generateSamples } = await import("./generate-samples.ts");
        const { live } = await session.project();
        const samples = await generateSamples(await session.startRun(work), generation);
        await live.refresh(samples.map(({ path }) => path));
        return samples;
      }),
  };
}
