import { readFile, realpath } from "node:fs/promises";
import { extname, join } from "node:path";
import { toProjectPath } from "./files/project-path.ts";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".ico": "image/x-icon",
  ".woff2": "font/woff2",
  ".woff": "font/woff",
};

/** An answer to a request for the page or one of its assets. */
export interface PageFile {
  readonly body: Buffer<ArrayBuffer>;
  readonly headers: Record<string, string>;
}

/**
 * The file of the built renderer that a URL's path names, or null. `socket` is the one address that the page may
 * connect to.
 */
export async function readPageFile(folder: string, urlPath: string, socket: string | null): Promise<PageFile | null> {
  try {
    const file = await realpath(join(folder, urlPath === "/" ? "index.html" : decodeURIComponent(urlPath)));
    const type = CONTENT_TYPES[extname(file)];
    if (type === undefined || toProjectPath(await realpath(folder), file) === null) return null;
    return { body: await readFile(file), headers: { "Content-Type": type, ...securityHeaders(socket) } };
  } catch {
    return null;
  }
}

function securityHeaders(socket: string | null): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    // CodeMirror adds its theme as a style element.
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    `connect-src ${socket ?? "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "Content-Security-Policy": policy.join("; "),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
  };
}
