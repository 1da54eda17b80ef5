import type { Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import { secondsOf } from "../syntax/literal.ts";
import type { Expression, Node } from "../syntax/tree.ts";

/** Compares the time between two dates or timestamps with an INTERVAL. Any other comparison gives undefined. */
export function compareElapsed(
  { operator, left, right }: Node<"compare">,
  bind: (node: Expression) => Value,
): string | undefined {
  if (left.kind !== "interval" && right.kind !== "interval") return undefined;
  const instant = (node: Expression): string => {
    const { type, sql, span } = bind(node);
    if (type.kind !== "date" && type.kind !== "timestamp")
      unsupported("Comparing an INTERVAL with a difference of anything but dates or timestamps", span);
    return `epoch_us(CAST(${sql} AS TIMESTAMP))`;
  };
  const microseconds = (node: Expression): string => {
    if (node.kind === "interval") return String(BigInt(secondsOf(node)) * 1_000_000n);
    if (node.kind === "binary" && node.operator === "-") return `(${instant(node.left)} - ${instant(node.right)})`;
    if (node.kind === "call" && node.name === "abs" && node.args.length === 1)
      return `abs(${node.args.map(microseconds).join("")})`;
    return unsupported("Comparing an INTERVAL with anything but one date or timestamp minus another", node.span);
  };
  return `(${microseconds(left)} ${operator === "<=>" ? "IS NOT DISTINCT FROM" : operator} ${microseconds(right)})`;
}
