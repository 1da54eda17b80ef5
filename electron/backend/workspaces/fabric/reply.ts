import { z, type ZodType } from "zod";
import { Refusal } from "../../../../shared/refusal.ts";
import { ExactNumber } from "../../fabric/service/exact-json.ts";
import type { Exit } from "./spawn-weaver.ts";

/** A report of Weaver's, or why there is none. */
export type Reply<Body> =
  { readonly body: Body; readonly succeeded: boolean } | { readonly body: null; readonly fault: string };

/** Weaver's way to say that it could not do as asked. A Load's has the report of how far it got. */
const FAILURE = z.object({ error: z.object({ message: z.string() }), report: z.unknown().optional() });

/** Python writes these as numbers, which JSON does not allow. */
const NOT_FINITE = /^( *(?:".*": )?)(NaN|-?Infinity)(,?\r?)$/gm;

const SIGN_IN_ADVICE =
  'Weaver signs in by itself, and opens no browser here: run "az login", or set a service principal\'s AZURE_ variables.';

/** Reads what a run printed. A number that a double would misspell comes as an `ExactNumber`. */
export function readReply<Body>(exit: Exit, shape: ZodType<Body>): Reply<Body> {
  const document = parseDocument(exit.stdout);
  if (document === undefined) return { body: null, fault: describeCrash(exit) };
  const failure = FAILURE.safeParse(document).data;
  const { data, error } = shape.safeParse(failure ? failure.report : document);
  if (!error) return { body: data, succeeded: exit.code === 0 && !failure };
  if (failure) return { body: null, fault: advise(failure.error.message) };
  const [issue] = error.issues;
  const place = issue?.path.join(".") || "the top";
  const found = issue?.path.reduce<unknown>((value, key) => Reflect.get(Object(value), key), document);
  const cause = issue?.code === "invalid_value" ? `${JSON.stringify(found)} is not expected` : issue?.message;
  const advice = "This Weaver may be newer than Selvedge knows: update Selvedge, or run weaver yourself.";
  return { body: null, fault: `Weaver's report cannot be understood (at ${place}: ${cause}). ${advice}` };
}

/** `outcome` ends the sentence that says what has become of the request. */
export function weaverFailure(outcome: string, fault: string): Refusal {
  return new Refusal("weaver-failed", `${outcome}. ${fault}`);
}

function parseDocument(stdout: string): unknown {
  // A project's own Python may print before the report.
  const text = stdout.slice(Math.max(0, stdout.lastIndexOf("\n{") + 1)).replace(NOT_FINITE, '$1"$2"$3');
  try {
    return JSON.parse(text, (_key, value: unknown, context?: { readonly source?: string }) =>
      typeof value === "number" && context?.source && context.source !== String(value)
        ? new ExactNumber(context.source)
        : value,
    );
  } catch {
    return undefined;
  }
}

function describeCrash({ code, lastLines }: Exit): string {
  const ending = code === null ? "was stopped" : `ended with exit code ${code}`;
  const said = lastLines.join("\n").trim();
  return advise(`Weaver ${ending}, and gave no report that can be read.${said && ` It said:\n${said}`}`);
}

function advise(message: string): string {
  return /credential|az login|sign[- ]in/i.test(message) ? `${message}\n${SIGN_IN_ADVICE}` : message;
}
