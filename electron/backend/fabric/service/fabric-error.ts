import { Refusal } from "../../../../shared/refusal.ts";

/** What a service said when it declined. */
export interface Declined {
  /** Null where no answer came, so that the call may or may not have arrived. */
  readonly status: number | null;
  readonly errorCode: string | null;
  readonly requestId: string | null;
  /** In the service's own words. */
  readonly detail: string | null;
}

/** Why a call failed. A paused capacity also answers 404, so only `fabric-not-found` means that a thing is gone. */
export type FabricErrorCode =
  | "fabric-not-found"
  | "fabric-paused"
  | "fabric-overloaded"
  | "fabric-throttled"
  | "fabric-spark-busy"
  | "fabric-unauthorized"
  | "fabric-forbidden"
  | "fabric-unreachable"
  | "fabric-timeout"
  | "fabric-unreadable"
  | "fabric-failed";

/** What a REST call is refused with. */
export class FabricError extends Refusal implements Declined {
  declare readonly code: FabricErrorCode;
  readonly status: number | null;
  readonly errorCode: string | null;
  readonly requestId: string | null;
  readonly detail: string | null;

  constructor(code: FabricErrorCode, message: string, declined: Partial<Declined> = {}) {
    super(code, message);
    this.status = declined.status ?? null;
    this.errorCode = declined.errorCode ?? null;
    this.requestId = declined.requestId ?? null;
    this.detail = declined.detail ?? null;
  }
}
