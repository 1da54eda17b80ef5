// The entry of an engine's utility process.
import { serveEngine } from "../backend/engines/duckdb/serve-engine.ts";
import { portChannel } from "./port-channel.ts";

process.parentPort.once("message", ({ ports: [port] }) => {
  if (!port) return;
  // An orderly exit would wait for the running query, which nobody is left to hear from.
  port.once("close", () => process.kill(process.pid, "SIGKILL"));
  serveEngine(portChannel(Promise.resolve(port)));
});
