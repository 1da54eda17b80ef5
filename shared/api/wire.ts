import { createBirpc, type BirpcReturn } from "birpc";
import { messageOf, Refusal } from "../refusal.ts";

/** A two-way stream of text messages: a MessagePort or a WebSocket. */
export interface Channel {
  send(message: string): void;
  onMessage(listener: (message: string) => void): void;
  onClose(listener: () => void): void;
}

/** The code with which every call is refused once its connection has closed. */
export const DISCONNECTED = "disconnected";

const EVENT_NAMES = ["projectChanged"];

/** The other side's functions, as promises that always settle. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

/** Offers `local` to the other end of a channel, and gives that end's functions. Refusals keep their code. */
export function connect<Functions extends object>(channel: Channel, local: object): Remote<Functions> {
  const remote = createBirpc<Functions, object>(local, {
    post: (message: string) => channel.send(message),
    on: (listener) => channel.onMessage(listener),
    serialize,
    deserialize,
    // Only the listed functions can be called, never `constructor` or anything else inherited.
    resolver: (name, resolved) => (Object.hasOwn(local, name) ? resolved : undefined),
    eventNames: EVENT_NAMES as (keyof Functions)[],
    timeout: -1,
  });
  channel.onClose(() => remote.$close(new Refusal(DISCONNECTED, "The connection to Selvedge's backend was lost.")));
  return remote;
}

/** birpc carries a thrown value in `e`, which JSON would reduce to `{}`. */
interface Envelope {
  readonly e?: unknown;
}

function serialize(message: Envelope): string {
  if (message.e === undefined) return JSON.stringify(message);
  const code = message.e instanceof Refusal ? message.e.code : "unexpected";
  return JSON.stringify({ ...message, e: { code, message: messageOf(message.e) } });
}

function deserialize(text: string): Envelope {
  const message = JSON.parse(text) as { readonly e?: { readonly code: string; readonly message: string } };
  return message.e ? { ...message, e: new Refusal(message.e.code, message.e.message) } : message;
}
