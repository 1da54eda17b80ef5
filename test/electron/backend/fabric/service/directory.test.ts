import { expect, test } from "vitest";
import { endpointsOf, sqlAddressIn } from "../../../../../electron/backend/fabric/service/endpoints.ts";
import { writeSignIn } from "../../../../../electron/backend/fabric/service/sign-in.ts";
import { doubledFabric } from "../../../../support/fabric/doubled-fabric.ts";
import { startRestDouble } from "../../../../support/fabric/rest-double.ts";

async function started() {
  const parts = await doubledFabric();
  for (const name of ["A", "B", "C", "D"]) parts.double.addWorkspace(name);
  for (const name of ["One", "Two", "Ops"]) parts.double.addItem("Dev", "Lakehouse", name);
  const ops = parts.double.addItem("Dev", "Warehouse", "Ops", { sqlPort: 1500 });
  return { ...parts, ops, find: (name = "Ops") => parts.fabric.findItem("Dev", "Warehouse", name, parts.work) };
}

test("an item is found by its type and name, on any page", async () => {
  const { fabric, work, ops, find } = await started();
  expect(await find()).toEqual({ workspaceId: ops.workspaceId, workspaceName: "Dev", id: ops.id, name: "Ops" });
  expect((await fabric.findItem("Dev", "Lakehouse", "Ops", work)).id).not.toBe(ops.id);
  expect(await fabric.sqlAddressOf(await find(), work)).toEqual({
    host: "127.0.0.1",
    port: 1500,
    database: "Ops",
    encrypt: false,
  });
});

test("a missing name is told with what is there", async () => {
  const { fabric, work, find } = await started();
  await expect(fabric.findWorkspace("Prod", work)).rejects.toThrow(
    'no workspace named "Prod". It has A, B, C, D, Dev.',
  );
  await expect(find("One")).rejects.toThrow('The workspace Dev has no Warehouse named "One". It has Ops.');
  await expect(fabric.findItem("Prod", "Warehouse", "Ops", work)).rejects.toMatchObject({
    code: "workspace-not-found",
  });
  await expect(find("One")).rejects.toMatchObject({ code: "item-not-found" });
  await expect(find("ops")).rejects.toThrow('It has "Ops", and case matters.');
  await expect(fabric.findItem("Dev", "SemanticModel", "M", work)).rejects.toThrow("It has none.");
});

test("two of one name are not chosen between", async () => {
  const { double, find } = await started();
  double.addItem("Dev", "Warehouse", "Ops");
  await expect(find()).rejects.toMatchObject({ code: "fabric-ambiguous" });
});

test("a lookup is remembered for five minutes, and a miss not at all", async () => {
  const { double, fabric, work, time, ops, find } = await started();
  await fabric.sqlAddressOf(await find(), work);
  const count = double.requests.length;
  await fabric.sqlAddressOf(await find(), work);
  expect(double.requests).toHaveLength(count);
  const added = double.addItem("Dev", "Warehouse", "New");
  expect((await find("New")).id).toBe(added.id);
  double.remove(ops.id);
  const again = double.addItem("Dev", "Warehouse", "Ops");
  time.passed += 5 * 60_000;
  expect((await find()).id).toBe(again.id);
});

test("a Warehouse or a workspace that was made again is found again", async () => {
  const { double, fabric, work, ops, find } = await started();
  const stale = await find();
  double.remove(ops.id);
  double.addItem("Dev", "Warehouse", "Ops", { sqlPort: 1600 });
  expect((await fabric.sqlAddressOf(stale, work)).port).toBe(1600);
  double.remove(ops.workspaceId);
  const added = double.addItem("Dev", "Warehouse", "New");
  expect((await find("New")).id).toBe(added.id);
  await expect(fabric.sqlAddressOf(await find("New"), work)).rejects.toThrow("no SQL address yet");
});

test("what one sign-in found is not given to the next", async () => {
  const { double, dataFolder, ops, find } = await started();
  await find();
  double.remove(ops.workspaceId);
  await writeSignIn(dataFolder, { method: "browser", tenantId: null });
  await expect(find()).rejects.toThrow("no workspace named");
});

test("a later page is followed on the same service only, and never in a circle", async () => {
  const { double, fabric, work } = await started();
  const other = await startRestDouble();
  const firstPage = (more: object) => double.fail({ reply: { body: { value: [], ...more } } });
  firstPage({ continuationUri: `${other.url}/v1/workspaces` });
  await expect(fabric.findWorkspace("Dev", work).finally(() => other.close())).rejects.toThrow("another host");
  expect(other.requests).toEqual([]);
  firstPage({ continuationUri: `${double.url}/v1/workspaces` });
  await expect(fabric.findWorkspace("Dev", work)).rejects.toThrow("circle");
  firstPage({ continuationUri: `${double.url}/v1/workspaces?continuationToken=from%2B4%3D%3D` });
  expect(await fabric.findWorkspace("Dev", work)).toBe(double.addWorkspace("Dev"));
  firstPage({ continuationToken: "from+2==" });
  expect(await fabric.findWorkspace("C", work)).toBe(double.addWorkspace("C"));
});

const HOST = "abc-123.datawarehouse.fabric.microsoft.com";

test("a SQL host must be Fabric's, or loopback under a double", () => {
  const [real, doubled] = [endpointsOf({}), endpointsOf({ SELVEDGE_FABRIC_DOUBLE: "http://127.0.0.1:9" })];
  expect(sqlAddressIn(real, HOST, "Ops")).toEqual({ host: HOST, port: 1433, database: "Ops", encrypt: true });
  for (const host of [`${HOST}.example`, `a.example\\${HOST}`, `a.example,${HOST}`, "127.0.0.1,1433"]) {
    expect(() => sqlAddressIn(real, host, "Ops")).toThrow("not a Fabric host");
  }
  expect(() => sqlAddressIn(doubled, HOST, "Ops")).toThrow("not a Fabric host");
});

test.each([
  "",
  "http://a.example:80",
  "http://127.0.0.1.example:80",
  "http://127.0.0.1:80@a.example",
  "http://127.0.0.1:99999",
])("%j is no double", (named) =>
  expect(() => endpointsOf({ SELVEDGE_FABRIC_DOUBLE: named })).toThrow("must be http://127.0.0.1:PORT"),
);
