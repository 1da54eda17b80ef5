/** The framing and the tokens of TDS 7.4, as [MS-TDS] lays them out. */

export const PACKET = { batch: 0x01, reply: 0x04, attention: 0x06, login: 0x10, prelogin: 0x12 };
export const DONE = { final: 0x00, more: 0x01, error: 0x02, attention: 0x20 };

const HEADER_BYTES = 8;
const PAYLOAD_BYTES = 4096 - HEADER_BYTES;

export const bytes = (...values: number[]): Buffer => Buffer.from(values);
export const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");

/** A whole number in `size` bytes, the lowest first. */
export function little(value: number | bigint, size: number): Buffer {
  return Buffer.from(Array.from({ length: size }, (_, index) => Number((BigInt(value) >> BigInt(index * 8)) & 0xffn)));
}

export const shortText = (text: string): Buffer => Buffer.concat([bytes(text.length), utf16(text)]);
const longText = (text: string): Buffer => Buffer.concat([little(text.length, 2), utf16(text)]);

function sizedToken(type: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([bytes(type), little(body.length, 2), body]);
}

/** Gives a listener for a socket's data, which hands on each whole message. */
export function messageReader(onMessage: (type: number, payload: Buffer) => void): (chunk: Buffer) => void {
  let unread = Buffer.alloc(0);
  const payloads: Buffer[] = [];
  return (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= HEADER_BYTES && unread.length >= unread.readUInt16BE(2)) {
      const packet = unread.subarray(0, unread.readUInt16BE(2));
      unread = unread.subarray(packet.length);
      payloads.push(packet.subarray(HEADER_BYTES));
      if (packet.readUInt8(1) & 1) onMessage(packet.readUInt8(0), Buffer.concat(payloads.splice(0)));
    }
  };
}

/** Tokens as the packets of a reply. One that is not finished leaves the client waiting for more. */
export function reply(tokens: readonly Buffer[], isFinished = true): Buffer {
  const payload = Buffer.concat(tokens);
  const packets: Buffer[] = [];
  for (let start = 0; start < payload.length; start += PAYLOAD_BYTES) {
    const part = payload.subarray(start, start + PAYLOAD_BYTES);
    const isLast = isFinished && start + part.length === payload.length;
    const length = little(part.length + HEADER_BYTES, 2).toReversed();
    packets.push(bytes(PACKET.reply, Number(isLast), ...length, 0, 0, 1, 0), part);
  }
  return Buffer.concat(packets);
}

/** A version, no encryption, and federated authentication required. */
export const PRELOGIN_ANSWER = bytes(0, 0, 16, 0, 6, 1, 0, 22, 0, 1, 6, 0, 23, 0, 1, 0xff, 12, 0, 0, 0, 0, 0, 2, 1);

/** What a LOGIN7 message asks for. The token is null without federated authentication. */
export function readLogin(login: Buffer): { database: string; token: string | null } {
  const start = login.readUInt16LE(68);
  const database = login.toString("utf16le", start, start + login.readUInt16LE(70) * 2);
  let feature = login.readUInt32LE(login.readUInt16LE(56));
  while (login[feature] !== 0xff && login[feature] !== 0x02) feature += 5 + login.readUInt32LE(feature + 1);
  if (login[feature] === 0xff) return { database, token: null };
  return { database, token: login.toString("utf16le", feature + 10, feature + 10 + login.readUInt32LE(feature + 6)) };
}

export const readBatch = (payload: Buffer): string => payload.toString("utf16le", payload.readUInt32LE(0));

export const done = (status: number): Buffer => Buffer.concat([bytes(0xfd), little(status, 2), Buffer.alloc(10)]);

/** The login's acknowledgement, and that of its federated authentication. */
export const LOGIN_ACCEPTED = Buffer.concat([
  sizedToken(0xad, bytes(1, 0x74, 0, 0, 4), shortText("Double"), bytes(12, 0, 0, 0)),
  bytes(0xae, 0x02, 0, 0, 0, 0, 0xff),
]);

/** Sends the client on to another port of this machine, naming an instance as Fabric does. */
export function redirect(port: number): Buffer {
  const route = Buffer.concat([bytes(0), little(port, 2), longText(String.raw`127.0.0.1\instance`)]);
  return sizedToken(0xe3, bytes(20), little(route.length, 2), route, little(0, 2));
}

export interface SqlError {
  readonly number: number;
  readonly message: string;
  readonly line?: number;
}

/** An error, and the end of the reply. */
export function failure({ number, message, line = 1 }: SqlError): Buffer {
  const parts = [
    little(number, 4),
    bytes(1, 16),
    longText(message),
    shortText("double"),
    shortText(""),
    little(line, 4),
  ];
  return Buffer.concat([sizedToken(0xaa, ...parts), done(DONE.error)]);
}
