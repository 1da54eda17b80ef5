import type { MessagePortMain } from "electron";
import type { Channel } from "../../shared/api/wire.ts";

/** A channel over a port that may not have arrived yet. Messages wait for it, in order. */
export function portChannel(arriving: Promise<MessagePortMain>): Channel {
  return {
    send: (message) => void arriving.then((port) => port.postMessage(message)),
    onMessage: (listener) =>
      void arriving.then((port) => {
        port.on("message", ({ data }) => typeof data === "string" && listener(data));
        port.start();
      }),
    onClose: (listener) => void arriving.then((port) => port.once("close", listener)),
  };
}
