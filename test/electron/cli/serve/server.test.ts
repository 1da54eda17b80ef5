import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { startServer } from "../../../../electron/cli/serve/server.ts";
import { connectWindow, serveForTest, socketAddress } from "../../../support/served-backend.ts";

function fetchRaw(url: string, path: string, headers = {}): Promise<IncomingMessage> {
  const target = { host: "127.0.0.1", port: new URL(url).port, path, headers };
  return new Promise((resolve) => get(target, (response) => resolve(response.resume())));
}

function upgradeStatus(address: string, headers = {}): Promise<number | undefined> {
  return new Promise((resolve) => {
    const socket = new WebSocket(address, { headers });
    socket.on("open", () => resolve(101));
    socket.on("unexpected-response", (_, response) => resolve(response.resume().statusCode));
  });
}

test("the page comes with a strict policy, and nothing beside it is served", async () => {
  const { url } = (await serveForTest()).server;
  const policy = String((await fetchRaw(url, "/")).headers["content-security-policy"]).split("; ");
  expect(policy).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", `connect-src ws://${new URL(url).host}`]),
  );
  expect((await fetchRaw(url, "/assets/app.js?v=1")).headers["content-type"]).toMatch(/^text\/javascript/);
  for (const path of ["/../beside.html", "/%2e%2e%2fbeside.html", "/%", "/%00.html", "/assets", "//"]) {
    expect([path, (await fetchRaw(url, path)).statusCode]).toEqual([path, 404]);
  }
});

test.each([
  [{ host: "localhost:9000", origin: "http://localhost:9000" }, 200, 101],
  [{ host: "localhost.example.invalid" }, 403, 403],
  [{ origin: "http://example.invalid" }, 403, 403],
  [{ origin: "http://127.0.0.1:1" }, 403, 403],
  [{ origin: "null" }, 403, 403],
])("with the headers %j the page is %i and the socket %i", async (headers, page, socket) => {
  const { url } = (await serveForTest()).server;
  expect((await fetchRaw(url, "/", headers)).statusCode).toBe(page);
  expect(await upgradeStatus(socketAddress(url), headers)).toBe(socket);
});

test("the socket needs this launch's token", async () => {
  const address = socketAddress((await serveForTest()).server.url);
  const bare = address.split("?")[0]!;
  const another = socketAddress((await serveForTest()).server.url).split("?")[1];
  for (const wrong of [bare, `${bare}?token=`, address.slice(0, -1), `${bare}?${another}`]) {
    expect(await upgradeStatus(wrong)).toBe(401);
  }
});

test("malformed messages are survived", async () => {
  const { url } = (await serveForTest()).server;
  const { backend, socket } = await connectWindow(url);
  const messages = [
    "",
    "{",
    "null",
    "7",
    "[]",
    '{"t":"q"}',
    '{"t":"q","i":"1","m":{"toString":1}}',
    '{"e":{"message":{"toString":1}}}',
  ];
  for (const message of [
    ...messages,
    '{"t":"q","i":"1","m":"constructor"}',
    '{"t":"q","i":"1","m":"readFile","a":7}',
  ]) {
    socket.send(message);
  }
  expect(await backend.describeApp()).toMatchObject({ recents: [] });
  socket.send(Buffer.from([0xff, 0xfe]), { binary: false });
  await once(socket, "close");
  expect(await (await connectWindow(url)).backend.describeApp()).toMatchObject({ recents: [] });
});

test("a message has room for a large part of an upload", async () => {
  const { backend } = await connectWindow((await serveForTest()).server.url);
  const part = "AAAA".repeat(2 ** 22);
  await expect(backend.sendUpload(crypto.randomUUID(), part)).rejects.toMatchObject({ code: "no-project" });
});

test("a port that is in use is refused", async () => {
  const { server, options } = await serveForTest();
  const second = startServer({ ...options, port: Number(new URL(server.url).port) });
  await expect(second).rejects.toMatchObject({ code: "port-unavailable" });
});
