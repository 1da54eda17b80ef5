import { expect, onTestFinished, test, vi } from "vitest";
import type { PreviewSubject } from "../../../../shared/preview/subject.ts";
import { DEV, workspaceDouble } from "../../../support/fabric/workspace-double.ts";
import { assumptionText, RULE } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

const PARCEL = "Warehouse/Ops/Parcel.Parcel";
const ON_SPARK = { kind: "query", itemId: "Lakehouse/Landing", sql: "select 1 as one where false" } as const;

async function openOnDouble(files: Record<string, string> = {}) {
  const double = await workspaceDouble(files);
  vi.stubEnv("SELVEDGE_FABRIC_DOUBLE", double.rest.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const window = await openForTest(double.root);
  const remotely = (subject: PreviewSubject, workspace = DEV) =>
    window.backend.previewRemotely("remote", { workspace, subject, limit: 1, allowWrites: false });
  return { ...double, ...window, remotely };
}

const rule = (sql?: string) => ({ kind: "document", path: RULE, text: assumptionText("Parcel.HasTown", sql) }) as const;

test("opening, editing and listing workspaces contact nothing, and a remote preview runs the unsaved text", async () => {
  const { backend, rest, remotely } = await openOnDouble();
  await backend.markDev(DEV, true);
  expect(await backend.listWorkspaces()).toMatchObject([{ path: DEV, isDev: true }]);
  await backend.preview({ channel: "editor", subject: rule(), engine: "duckdb", limit: 1, sort: null });
  expect([rest.tokens, rest.requests]).toEqual([[], []]);

  const edited = rule("select Id from Parcel.Parcel where Id > 11 order by Id;");
  expect(await remotely(edited)).toMatchObject({ verdict: "failed", rowCount: 2, engine: "fabric" });
  const misnamed = await remotely({ ...rule(), text: rule().text.replace("A rule.", "A rule.\nColour: red") });
  expect(misnamed).toMatchObject({ verdict: "failed", warnings: [{ message: expect.stringContaining("Colour") }] });
});

test("what cannot run has a verdict and the way out", async () => {
  const { rest, tds, remotely } = await openOnDouble({ "bare.yml": "workspace: Parcels Dev\n" });
  expect(await remotely(rule("select 1 as a; select 2 as b;"))).toMatchObject({ verdict: "error", engine: "fabric" });
  expect(await remotely({ kind: "relation", relationId: PARCEL })).toMatchObject({ verdict: "unsupported" });
  expect(rest.requests).toEqual([]);

  expect(await remotely(rule(), "bare.yml")).toMatchObject({
    verdict: "blocked",
    message: expect.stringContaining('add "Warehouse/Ops: NAME" under targets'),
  });
  tds.script(/Parcel/, { kind: "drop" });
  expect(await remotely(rule())).toMatchObject({ verdict: "blocked", engine: "fabric" });
});

test("Python needs trust, and is sent the helpers that its unsaved text imports", async () => {
  const { backend, rest, jobs, remotely } = await openOnDouble({
    "Lakehouse/Landing/lib/rules/towns.py": "from lib import names\n",
    "Lakehouse/Landing/lib/names.py": "NAMES = []\n",
    "Lakehouse/Landing/lib/unused.py": "",
  });
  const text = `"""\nAssumption ID: Parcel.Known\nDescription: A rule.\n"""\nfrom weaver import Assumption
from lib.rules import towns\n\nclass Parcel__Known(Assumption):\n    def read(self):\n        return None\n`;
  const subject = { kind: "document", path: "Lakehouse/Landing/assumptions/Parcel__Known.py", text } as const;
  expect(await remotely(subject)).toMatchObject({ verdict: "unsupported", needs: "trust" });
  expect(rest.requests).toEqual([]);

  await backend.setTrusted(true);
  expect(await remotely(subject)).toMatchObject({ verdict: "passed" });
  expect(Object.keys(jobs[0]?.program?.texts ?? {}).toSorted()).toEqual([
    "assumptions/Parcel__Known.py",
    "lib/names.py",
    "lib/rules/towns.py",
  ]);
});

test.each(["the project closes", "the window goes", "the sign-in changes", "the server stops"] as const)(
  "one Spark session serves every preview, until %s",
  async (ending) => {
    const { backend, socket, server, livy, remotely } = await openOnDouble();
    for (const _ of [1, 2]) expect(await remotely(ON_SPARK)).toMatchObject({ verdict: "passed" });
    const isGone = () => livy.sessions.map((session) => session.isGone);
    expect(isGone()).toEqual([false]);

    if (ending === "the project closes") await backend.closeProject();
    else if (ending === "the window goes") socket.terminate();
    else if (ending === "the sign-in changes") await backend.setSignIn({ method: "browser", tenantId: null });
    else await server.close();
    // A server's process ends as soon as it has closed, so that alone has no time to spare.
    if (ending !== "the server stops") await vi.waitUntil(() => isGone()[0], { timeout: 20_000 });
    expect(isGone()).toEqual([true]);
  },
);

test("a catalogue that could not be read is read again once the sign-in has changed", async () => {
  const { backend, rest } = await openOnDouble({ "prod.yml": "workspace: Prod\ncatalogue: Warehouse/Catalogue\n" });
  await expect(backend.describeHealth("prod.yml")).rejects.toThrow("Prod");
  const asked = rest.requests.length;
  await backend.setSignIn({ method: "browser", tenantId: null });
  await expect(backend.describeHealth("prod.yml")).rejects.toThrow("Prod");
  expect(rest.requests.length).toBeGreaterThan(asked);
});

test("a pulled sample that is kept replaces the table's file, and is announced", async () => {
  const { backend, changes } = await openOnDouble();
  const of = { kind: "inputs", path: RULE } as const;
  const pulled = await backend.pullSamples("pull", { workspace: DEV, of, rowLimit: 9, filter: null });
  expect(pulled).toMatchObject([{ relationId: PARCEL, rowCount: 3, isPartial: false }]);

  const path = await backend.keepPulledSample(PARCEL);
  expect(changes.flatMap(({ paths }) => paths)).toContain(path);
  expect(await backend.describeData(PARCEL)).toMatchObject({ sampleFile: path, hasPulledSample: false });
});
