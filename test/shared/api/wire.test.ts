import { expect, test } from "vitest";
import { connect, DISCONNECTED, type Channel } from "../../../shared/api/wire.ts";
import { Refusal } from "../../../shared/refusal.ts";

const functions = {
  refuse: (): Promise<void> => Promise.reject(new Refusal("no", "Not that.")),
  crash: (): Promise<void> => Promise.reject(new TypeError("A bug.")),
  wait: (): Promise<void> => new Promise(() => {}),
};

function connected() {
  const { port1, port2 } = new MessageChannel();
  const channelOf = (port: typeof port1): Channel => ({
    send: (message) => port.postMessage(message),
    onMessage: (listener) => port.addEventListener("message", (event) => listener((event as MessageEvent).data)),
    onClose: (listener) => port.addEventListener("close", listener),
  });
  connect(channelOf(port1), functions);
  return { remote: connect<typeof functions>(channelOf(port2), {}), close: () => port1.close() };
}

test("a refusal keeps its code, and any other error is unexpected", async () => {
  const { remote, close } = connected();
  await expect(remote.refuse()).rejects.toEqual(new Refusal("no", "Not that."));
  await expect(remote.crash()).rejects.toMatchObject({ code: "unexpected", message: "A bug." });
  close();
});

test("calls made before and after the channel closes are refused as disconnected", async () => {
  const { remote, close } = connected();
  const pending = remote.wait();
  close();
  await expect(pending).rejects.toMatchObject({ code: DISCONNECTED });
  await expect(remote.wait()).rejects.toMatchObject({ code: DISCONNECTED });
});
