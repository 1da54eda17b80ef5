import { Refusal } from "../../../../shared/refusal.ts";

/** One of the server's error messages. */
export interface ServerMessage {
  readonly number: number;
  readonly message: string;
  readonly lineNumber: number;
  readonly procName: string;
}

/** The Warehouse's own refusal of a batch. */
export class ServerError extends Refusal {
  readonly number: number;
  /** In the batch, from 1. Null where the fault lies in a procedure or a view. */
  readonly line: number | null;

  constructor([first, ...rest]: readonly [ServerMessage, ...ServerMessage[]]) {
    super("warehouse-error", [...new Set([first, ...rest].map(({ message }) => message))].join(" "));
    this.number = first.number;
    this.line = first.procName === "" && first.lineNumber > 0 ? first.lineNumber : null;
  }
}

const INVALID_OBJECT = 208;
const LOGIN_FAILED = 18_456;
const PAUSED = new Set([24_800, 24_802]);

/** Whether a batch failed for want of a table. */
export function isMissingTable(error: unknown): boolean {
  return error instanceof ServerError && error.number === INVALID_OBJECT;
}

/** Whether a fresh token might be let in. */
export function isRejectedLogin(messages: readonly ServerMessage[]): boolean {
  return messages.some(({ number }) => number === LOGIN_FAILED) && !isPaused(messages);
}

/** Why a login failed, and what to do. */
export function loginFault(warehouse: string, messages: readonly ServerMessage[], cause: Error): Refusal {
  if (isPaused(messages)) return paused(warehouse);
  if (messages.length === 0) {
    const advice = "Check the network: a firewall must pass port 1433, also to the host that Fabric redirects to.";
    return new Refusal(
      "warehouse-unreachable",
      `The Warehouse ${warehouse} cannot be reached (${cause.message}). ${advice}`,
    );
  }
  const said = messages.map(({ message }) => message).join(" ");
  const advice = "Check that this account has a role in the workspace, or sign in as another.";
  return new Refusal("warehouse-login", `The Warehouse ${warehouse} refused the login: ${said} ${advice}`);
}

/** Why a batch failed. Whatever rows came before are void. */
export function batchFault(warehouse: string, messages: readonly ServerMessage[], cause: Error): Refusal {
  if (isPaused(messages)) return paused(warehouse);
  const [first, ...rest] = messages;
  if (first) return new ServerError([first, ...rest]);
  return incompleteAnswer(warehouse, cause.message);
}

/** An answer stopped short, with no word from the server. */
export function incompleteAnswer(warehouse: string, cause: string): Refusal {
  const advice = "Check the network and that the capacity is running, then try again.";
  return new Refusal("warehouse-lost", `The Warehouse ${warehouse} did not finish its answer (${cause}). ${advice}`);
}

function isPaused(messages: readonly ServerMessage[]): boolean {
  return messages.some(({ number }) => PAUSED.has(number));
}

function paused(warehouse: string): Refusal {
  const advice = "Resume it in the Azure portal, allow a few minutes, and try again.";
  return new Refusal("fabric-paused", `The capacity of the Warehouse ${warehouse} is paused. ${advice}`);
}
