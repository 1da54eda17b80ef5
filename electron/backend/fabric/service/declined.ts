import { z } from "zod";
import { FabricError, type Declined, type FabricErrorCode } from "./fabric-error.ts";

/** A whole HTTP answer. */
export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

const optionalText = z.string().optional().catch(undefined);

/** An error as Power BI writes it, whether in a refusal or inside a 200. */
export const POWER_BI_ERROR = z.object({
  code: optionalText,
  message: optionalText,
  "pbi.error": z
    .object({
      details: z.array(z.object({ code: optionalText, detail: z.object({ value: optionalText }).optional() })),
    })
    .optional()
    .catch(undefined),
});

const ERROR_BODY = z.object({
  errorCode: optionalText,
  message: optionalText,
  requestId: optionalText,
  moreDetails: z.array(z.object({ message: optionalText })).catch([]),
  error: POWER_BI_ERROR.optional().catch(undefined),
});

/** The readable part of a Power BI error, without the tags that it puts around names. */
export function powerBiText(error: z.infer<typeof POWER_BI_ERROR>): string | null {
  const readable = error["pbi.error"]?.details.find(({ code }) => code === "DetailsMessage")?.detail?.value;
  return (readable ?? error.message)?.replace(/<\/?(?:oii|pii|ccon)>/g, "") ?? null;
}

/** Reads either service's error. A body in neither shape, such as a proxy's page, adds nothing to the status. */
export function readDeclined({ status, headers, text }: Answer): Declined {
  const body = ERROR_BODY.safeParse(parseLeniently(text)).data;
  const said = [
    body?.error ? powerBiText(body.error) : body?.message,
    ...(body?.moreDetails ?? []).map(({ message }) => message),
  ];
  return {
    status,
    errorCode: body?.errorCode ?? body?.error?.code ?? null,
    requestId: body?.requestId ?? headers.get("requestid"),
    detail: said.filter(Boolean).join(" ") || null,
  };
}

function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The cause and the way out, and then what support would ask for. */
export function explainDeclined(declined: Declined, [code, advice] = causeOf(declined)): FabricError {
  const { status, errorCode, requestId, detail } = declined;
  const reference = [`HTTP ${status}`, errorCode, requestId && `request ${requestId}`].filter(Boolean).join(", ");
  const said = detail === null ? "" : ` It said: ${detail}`;
  return new FabricError(code, `${advice}${said} (${reference})`, declined);
}

function causeOf({ status, errorCode }: Declined): readonly [FabricErrorCode, string] {
  if (errorCode === "CapacityNotActive") {
    return [
      "fabric-paused",
      "The workspace's capacity is paused. Resume it in the Azure portal, and allow a few minutes.",
    ];
  }
  if (errorCode === "CapacityLimitExceeded") {
    return [
      "fabric-overloaded",
      "The workspace's capacity is overloaded. Try later, or ask its administrator to scale it up.",
    ];
  }
  switch (status) {
    case 401:
      return [
        "fabric-unauthorized",
        "Fabric does not accept this sign-in. Check the account and the tenant. A service principal also needs the tenant setting that admits it to Fabric's APIs.",
      ];
    case 403:
      return [
        "fabric-forbidden",
        "Fabric does not allow this account to do that. Ask the workspace's administrator for a role.",
      ];
    case 404:
      return [
        "fabric-not-found",
        "Fabric cannot find what was asked for. It may have been deleted: try again, to look it up afresh.",
      ];
    case 429:
      return ["fabric-throttled", "Fabric is limiting this account's requests. Try later."];
    case 430:
      return [
        "fabric-spark-busy",
        "The capacity has no room for more Spark work. Stop a job in Fabric's Monitoring hub, or try later.",
      ];
    default:
      return ["fabric-failed", otherAdvice(status ?? 0)];
  }
}

function otherAdvice(status: number): string {
  if (status >= 500) return "Fabric failed to answer. Try again in a few minutes.";
  if (status >= 400) return "Fabric declined the request.";
  return "The request was redirected, and Selvedge does not follow with your token. Check for a proxy or a network sign-in page.";
}
