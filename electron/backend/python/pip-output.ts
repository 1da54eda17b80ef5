import type { Progress } from "../../../shared/api/progress.ts";

const BYTES = /^Progress (\d+) of (\d+)$/;
const LAST_LINES = 8;

/** The first that matches explains a failure. pip ends with "No matching distribution" whatever went wrong. */
const CAUSES: readonly (readonly [sign: RegExp, explanation: string])[] = [
  [/No space left|Errno 28\b|Disk quota|not enough space/i, "the disk is full. Free 2 GB and try again"],
  [
    /CERTIFICATE_VERIFY_FAILED|SSLError|TLS CA certificate/,
    "pip does not trust the package index's certificate. If your network inspects TLS, set PIP_CERT to its certificate file",
  ],
  [/ProxyError|\b407 /, "the proxy did not let pip through. Check HTTPS_PROXY, or pip's own proxy setting"],
  [
    /NewConnectionError|NameResolutionError|Connection(?:Reset)?Error|timed out|incomplete-download/i,
    "pip could not reach the package index. Check the network, or set HTTPS_PROXY or PIP_INDEX_URL",
  ],
  [/DO NOT MATCH THE HASHES|BadZipFile|is invalid\./, "a download was damaged. Try again"],
  [/Long Path/i, "Windows' limit on paths is in the way. Enable long paths, or set SELVEDGE_HOME to a short one"],
  [/Permission denied|Access is denied/i, "a file could not be written. Check the data folder's permissions"],
  [
    /No matching distribution/,
    "pip's package index lacks a package for this Python. Check PIP_INDEX_URL and pip's configuration",
  ],
];

/** Turns each line that pip prints into progress. The fraction is that of the download under way. */
export function followPip(report: (progress: Progress) => void): (line: string) => void {
  let name = "packages";
  let label = "Finding the packages";
  return (line) => {
    const [, done, total] = BYTES.exec(line) ?? [];
    if (done !== undefined && total !== undefined) {
      const size = `${Math.round(Number(total) / 1e6)} MB`;
      report(total === "0" ? { label, fraction: null } : { label: `${label} (${size})`, fraction: +done / +total });
      return;
    }
    name = /^Collecting ([\w-]+)/.exec(line)?.[1] ?? name;
    label = labelOf(line.trim(), name) ?? label;
    report({ label, fraction: null, output: `${line}\n` });
  };
}

/** The cause and the way out, and then the program's own last words. */
export function explainFailure(lines: readonly string[]): string {
  const said = lines.filter((line) => line.trim() !== "" && !BYTES.test(line));
  const cause = CAUSES.find(([sign]) => said.some((line) => sign.test(line)))?.[1];
  return [`${cause ?? "put right what Python reports, and try again"}.`, ...said.slice(-LAST_LINES)].join("\n");
}

function labelOf(line: string, name: string): string | null {
  if (/^(?:Collecting|Downloading) /.test(line)) return `Downloading ${name}`;
  if (/^(?:Installing build dependencies|Preparing metadata)/.test(line)) return `Unpacking ${name}`;
  if (line.startsWith("Installing collected packages")) return "Installing the packages";
  const built = /^Building wheel for ([\w-]+)/.exec(line)?.[1];
  return built === undefined ? null : `Building ${built}`;
}
