import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

/** Any port will do, since SSH and containers forward from one of their own choosing. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d{1,5})?$/;

/**
 * Whether a request names this machine, which shuts out a rebound DNS name, and comes from our own page or from no
 * page at all.
 */
export function isLocalRequest({ host, origin }: IncomingHttpHeaders): boolean {
  return host !== undefined && LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** Takes the same time however much of the token is right. Hashing gives both sides the same length. */
export function isToken(given: string | null, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return given !== null && timingSafeEqual(digest(given), digest(token));
}
