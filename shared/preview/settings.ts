import { parse, YAMLError } from "yaml";
import { z } from "zod";
import { Refusal } from "../refusal.ts";

export const SETTINGS_PATH = "selvedge/settings.yml";

/** Fabric Warehouse's default collation. Its only other one ignores case. */
export const BINARY_COLLATION = "Latin1_General_100_BIN2_UTF8";

/** How to read a date such as `01/02/2024`. */
export type DateOrder = "day-first" | "month-first";

export interface Settings {
  /** The fixed clock, in UTC, as `YYYY-MM-DD HH:MM:SS[.ffffff]`. */
  readonly asOf: string | null;
  readonly collation: string;
  readonly dateOrder: DateOrder | null;
  readonly timeLimitSeconds: number;
  readonly memoryLimitMegabytes: number;
  /** A slip of the keyboard, or a setting of a later version. */
  readonly unknownKeys: readonly string[];
}

const MOMENT_FORM = "must be a time such as 2024-06-01 12:00:00";
const COLLATIONS = [BINARY_COLLATION, "Latin1_General_100_CI_AS_KS_WS_SC_UTF8"];

const FILE = z.object(
  {
    as_of: z.string(MOMENT_FORM).nullish(),
    collation: z.enum(COLLATIONS, `must be ${COLLATIONS.join(" or ")}`).nullish(),
    date_order: z.enum(["day-first", "month-first"], "must be day-first or month-first").nullish(),
    time_limit_seconds: z.number("must be a number from 0.1 to 86400").min(0.1).max(86_400).nullish(),
    memory_limit_megabytes: z.int("must be a whole number from 64 to 1048576").min(64).max(1_048_576).nullish(),
  },
  "must hold lines of the form key: value",
);

/** Reads the settings file's text, which is empty where there is none. `now` is `SELVEDGE_NOW`, and outranks the file. */
export function parseSettings(text: string, now: string | undefined): Settings {
  const content = readYaml(text) ?? {};
  const { data, error: misfit } = FILE.safeParse(content);
  if (!data) {
    const [issue] = misfit.issues;
    throw invalid(`${SETTINGS_PATH}: ${issue?.path.join(".") || "the file"} ${issue?.message}`);
  }
  const asOf = data.as_of ? utcMoment(data.as_of, `${SETTINGS_PATH}: as_of`) : null;
  return {
    asOf: now ? utcMoment(now, "SELVEDGE_NOW") : asOf,
    collation: data.collation ?? BINARY_COLLATION,
    dateOrder: data.date_order ?? null,
    timeLimitSeconds: data.time_limit_seconds ?? 30,
    memoryLimitMegabytes: data.memory_limit_megabytes ?? 2048,
    unknownKeys: Object.keys(content).filter((key) => !Object.hasOwn(FILE.shape, key)),
  };
}

function readYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    const line = error instanceof YAMLError ? error.linePos?.[0].line : undefined;
    throw invalid(`${SETTINGS_PATH}${line === undefined ? "" : `, line ${line}`}: this is not valid YAML`);
  }
}

function utcMoment(text: string, source: string): string {
  const [, day, minutes = "00:00", seconds = ":00", fraction = "", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(?:(:\d\d)(\.\d{1,6})?)? ?(Z|[+-]\d\d:\d\d)?)?$/.exec(text.trim()) ?? [];
  const moment = new Date(`${day}T${minutes}${seconds}${zone}`);
  // Date would read 30 February as a day in March.
  if (Number.isNaN(moment.getTime()) || new Date(`${day}T00:00Z`).toISOString().slice(0, 10) !== day) {
    throw invalid(`${source} ${MOMENT_FORM}, and is ${JSON.stringify(text)}`);
  }
  return moment.toISOString().slice(0, 19).replace("T", " ") + (Number(fraction) > 0 ? fraction.padEnd(7, "0") : "");
}

function invalid(problem: string): Refusal {
  return new Refusal("invalid-settings", `${problem}. Correct it and preview again.`);
}
