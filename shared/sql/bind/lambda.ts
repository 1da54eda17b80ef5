import type { Emitted } from "../dialect.ts";
import { fail, unsupported } from "../failure.ts";
import type { Node } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";

/** A scope inside a lambda, with the values of the parameters by their folded names. */
type LambdaScope = Scope & { parameters?: ReadonlyMap<string, Emitted> };

/** The scope of a lambda's body. The lambda must name at least `least` of the values. */
export function lambdaScope(node: Node<"lambda">, values: Emitted[], least: number, scope: LambdaScope): LambdaScope {
  const { length } = node.parameters;
  if (length < least || length > values.length) {
    const counts = [...new Set([least, values.length])].join(" or ");
    fail(`This lambda has ${length} parameter${length === 1 ? "" : "s"}, and it needs ${counts}.`, node.span);
  }
  if (new Set(node.parameters).size < length) fail("Each parameter of a lambda needs its own name.", node.span);
  const parameters = new Map(scope.parameters);
  for (const [index, value] of values.slice(0, length).entries()) parameters.set(node.parameters[index] ?? "", value);
  return { ...scope, parameters, windows: false };
}

/** The value of a lambda's parameter. */
export function bindParameter({ name, span }: Node<"parameter">, scope: LambdaScope): Emitted {
  return scope.parameters?.get(scope.binder.dialect.foldName(name)) ?? unsupported(`The parameter ${name} here`, span);
}
