import { describe, expect, test } from "vitest";
import { z } from "zod";
import type { RestCall } from "../../../../../electron/backend/fabric/fabric.ts";
import { createFabric } from "../../../../../electron/backend/fabric/service/create-fabric.ts";
import { secondsToWait } from "../../../../../electron/backend/fabric/service/throttling.ts";
import { doubledFabric } from "../../../../support/fabric/doubled-fabric.ts";
import { fabricError, type Reply } from "../../../../support/fabric/rest-double.ts";

const THING = { service: "fabric", method: "GET", path: "/thing", shape: z.object({ id: z.number() }) } as const;

async function started() {
  const parts = await doubledFabric();
  for (const method of ["GET", "POST"]) parts.double.route(method, /^\/thing$/, () => ({ body: { id: 7 } }));
  const call = (more: Partial<RestCall<unknown>> = {}) => parts.fabric.call({ ...THING, ...more }, parts.work);
  return { ...parts, call };
}

function throttled(seconds: number): Reply {
  return fabricError(429, "RequestBlocked", "Blocked", { "retry-after": String(seconds) });
}

test.each<[string, Reply, string, string]>([
  ["a paused capacity", fabricError(404, "CapacityNotActive"), "fabric-paused", "Resume it"],
  ["a missing thing", fabricError(404, "ItemNotFound"), "fabric-not-found", "request request-1"],
  ["an overloaded capacity", fabricError(429, "CapacityLimitExceeded"), "fabric-overloaded", "scale it up"],
  ["no Spark cores", fabricError(430, "TooManyRequestsForCapacity"), "fabric-spark-busy", "Monitoring hub"],
  ["no role", fabricError(403, "InsufficientPrivileges"), "fabric-forbidden", "role"],
  ["a bad request", fabricError(400, "Invalid", "The name is too long."), "fabric-failed", "The name is too long."],
  ["a long throttling", throttled(7199), "fabric-throttled", "Try again in 120 minutes"],
  ["a proxy's refusal", { status: 400, text: "<html>No</html>" }, "fabric-failed", "request. (HTTP 400)"],
  ["a page for an answer", { text: "<html>Sign in</html>" }, "fabric-unreadable", "not whole JSON"],
  ["half an answer", { text: '{"id": 7' }, "fabric-unreadable", "not whole JSON"],
  ["another shape", { body: { id: "seven" } }, "fabric-unreadable", "not in the form"],
  ["a redirect", { status: 307, headers: { location: "/v1/thing" } }, "fabric-failed", "redirected"],
])("%s is refused at once", async (_name, reply, code, words) => {
  const { double, call } = await started();
  double.fail({ reply });
  await expect(call()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  expect(double.requests).toHaveLength(1);
});

test("a refusal keeps what support asks for, and never the token", async () => {
  const { double, call } = await started();
  double.route("GET", /^\/thing$/, ({ token }) => fabricError(400, "Invalid", `Bad header ${token}`));
  await expect(call()).rejects.toMatchObject({
    status: 400,
    errorCode: "Invalid",
    requestId: "request-1",
    detail: "Bad header [hidden]",
    message: expect.not.stringContaining("double-token"),
  });
});

test("an empty answer is null, and numbers can be kept exact", async () => {
  const { double, call } = await started();
  double.fail({ reply: { status: 204 } });
  expect(await call({ shape: z.null() })).toBeNull();
  double.fail({ reply: { text: "[12345678901234567.890]" } });
  expect(await call({ shape: z.unknown(), hasExactNumbers: true })).toEqual([{ digits: "12345678901234567.890" }]);
});

describe("throttling", () => {
  test("is waited out and counted down, for a POST too", async () => {
    const { double, call, time, labels } = await started();
    double.fail({ reply: throttled(2) });
    expect(await call({ method: "POST" })).toEqual({ id: 7 });
    expect(time.passed).toBe(2000);
    expect(labels.map((label) => label.split(" in ")[1])).toEqual(["2 seconds", "1 second"]);
  });

  test.each([
    [50, 3],
    [0, 9],
  ])("of %i seconds at a time is given up after %i calls", async (seconds, calls) => {
    const { double, call } = await started();
    double.fail({ reply: throttled(seconds), times: Infinity });
    await expect(call()).rejects.toMatchObject({ code: "fabric-throttled", status: 429 });
    expect(double.requests).toHaveLength(calls);
  });

  test("can be cancelled in mid-wait", async () => {
    const { double, dataFolder, controller } = await started();
    double.fail({ reply: throttled(100) });
    const reason = new Error("Cancelled");
    const work = { signal: controller.signal, report: () => void setImmediate(() => controller.abort(reason)) };
    await expect(createFabric({ dataFolder, variables: double.variables }).call(THING, work)).rejects.toBe(reason);
  });

  test.each<[Record<string, string>, string, number]>([
    [{ "retry-after": "30" }, "until: 1/2/2026 3:05:00 PM (UTC)", 30],
    [{ "retry-after": "Fri, 02 Jan 2026 15:00:20 GMT" }, "", 20],
    [{}, "Request is blocked by the upstream service until: 1/2/2026 3:00:45 PM (UTC)", 45],
    [{}, "until: 01/02/2026 15:01:00", 60],
    [{}, "until: 2026-01-02T15:00:07Z.", 7],
    [{}, "until: 2026-01-02T16:00:07+01:00", 7],
    [{ date: "Fri, 02 Jan 2026 15:00:40 GMT" }, "until: 1/2/2026 3:00:45 PM", 5],
    [{}, "until: 1/2/2026 2:00:00 PM", 1],
    [{ "retry-after": "soon" }, "until: later", 10],
  ])("%o and %j mean %i seconds", (headers, message, seconds) => {
    expect(secondsToWait(new Headers(headers), message, Date.parse("2026-01-02T15:00:00Z"))).toBe(seconds);
  });
});

test("a rejected token is renewed once, and no more", async () => {
  const { double, call } = await started();
  await call();
  double.expireTokens();
  expect(await call({ method: "POST" })).toEqual({ id: 7 });
  expect(double.tokens).toHaveLength(2);
  double.fail({ reply: fabricError(401, "Unauthorized"), times: Infinity });
  await expect(call()).rejects.toMatchObject({ code: "fabric-unauthorized" });
  expect(double.tokens).toHaveLength(3);
});

describe.each<[string, Reply, number | null]>([
  ["a dropped socket", "drop", null],
  ["a 503", { status: 503, text: "Unavailable" }, 503],
])("after %s", (_name, reply, status) => {
  test.each([{}, { method: "POST", isRepeatable: true } as const])("the safe call %o is made again", async (more) => {
    const { double, call } = await started();
    double.fail({ reply, times: 3 });
    expect(await call(more)).toEqual({ id: 7 });
    double.fail({ reply, times: 4 });
    await expect(call(more)).rejects.toMatchObject({ status });
  });

  test("a POST that may have arrived is not", async () => {
    const { double, call } = await started();
    double.fail({ reply });
    await expect(call({ method: "POST" })).rejects.toMatchObject({ status });
    expect(double.requests).toHaveLength(1);
  });
});

test("a call that is never answered ends at its deadline, or when cancelled", async () => {
  const { double, call, controller } = await started();
  double.route("GET", /^\/thing$/, () => "hang");
  await expect(call({ timeoutSeconds: 0.05 })).rejects.toMatchObject({ code: "fabric-timeout", status: null });
  const reason = new Error("Cancelled");
  double.route("POST", /^\/thing$/, () => (controller.abort(reason), "hang"));
  await expect(call({ method: "POST" })).rejects.toBe(reason);
});

test("a path cannot leave the service's root", async () => {
  const { double, call } = await started();
  await expect(call({ path: "/../v1.0/myorg/thing" })).rejects.toThrow("leaves the service's root");
  expect(double.requests).toEqual([]);
});
