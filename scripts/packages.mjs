import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runInstaller, say, Stop } from "./commands.mjs";

/** @typedef {{ version?: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[] }} Locked */

/**
 * Installs the locked packages, unless they are all there already.
 * @returns {Promise<void>}
 */
export async function ensurePackages() {
  if (matchesLock(ROOT)) return;
  say("Installing packages.");
  if ((await runInstaller("npm ci --ignore-scripts --include=dev --include=optional --no-audit --no-fund")) !== 0) {
    throw new Stop("npm could not install the packages. Put right what it reports above, and run this again.");
  }
}

/**
 * Compares the lock with npm's record of what it installed, so that an install made by hand counts too.
 * @param {string} root
 * @returns {boolean}
 */
export function matchesLock(root) {
  const installed = readLock(join(root, "node_modules", ".package-lock.json"));
  const wanted = Object.entries(readLock(join(root, "package-lock.json"))).filter(([path]) => path !== "");
  return wanted.every(([path, locked]) =>
    path in installed ? installed[path]?.version === locked.version && existsSync(join(root, path)) : !isNeeded(locked),
  );
}

/**
 * An optional package for this platform is a native binary. npm drops it silently on a Node that it does not support.
 * @param {Locked} locked
 */
function isNeeded({ optional, os, cpu, libc }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  return !libc || libc.includes(existsSync("/etc/alpine-release") ? "musl" : "glibc");
}

/**
 * @param {string} file
 * @returns {Record<string, Locked>}
 */
function readLock(file) {
  /** @type {unknown} */
  const lock = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  return /** @type {{ packages?: Record<string, Locked> }} */ (lock).packages ?? {};
}
