import type { CallNode, Expression } from "../syntax/tree.ts";

/** Functions that Spark names as they were called. Others show a default argument or a canonical name. */
const PLAIN_CALLS =
  /^(count|sum|avg|mean|min|max|count_if|collect_list|collect_set|stddev|abs|coalesce|nvl|ifnull|nullif|upper|lower|length|concat|concat_ws|year|month|day|datediff|size|greatest|least)$/;

function all(nodes: Expression[]): string[] | undefined {
  const names = nodes.flatMap((node) => sparkColumnName(node) ?? []);
  return names.length === nodes.length ? names : undefined;
}

function infix(operator: string, operands: Expression[]): string | undefined {
  return all(operands)?.reduce((left, right) => `(${left} ${operator} ${right})`);
}

function callName({ name, args, star, distinct, filter, over }: CallNode): string | undefined {
  const names = star ? ["1"] : all(args);
  if (!names || filter || over || !PLAIN_CALLS.test(name)) return undefined;
  return `${name}(${distinct ? "DISTINCT " : ""}${names.join(", ")})`;
}

/** The name that Spark gives a result column with no alias, such as `count(1)`; undefined where we do not know it. */
export function sparkColumnName(node: Expression): string | undefined {
  switch (node.kind) {
    case "column":
      return node.parts.at(-1);
    case "null":
      return "NULL";
    case "boolean":
      return String(node.value);
    case "string":
      return node.text;
    case "number":
      return /^-?(0|[1-9]\d*)(\.\d{1,6})?$/.test(node.text) ? node.text : undefined;
    case "call":
      return callName(node);
    case "binary":
      if (node.operator !== "||") return infix(node.operator, [node.left, node.right]);
      return callName({ kind: "call", name: "concat", args: [node.left, node.right], span: node.span });
    case "logical":
      return infix(node.operator, node.operands);
    case "compare": {
      const name = infix(node.operator === "<>" ? "=" : node.operator, [node.left, node.right]);
      return name && node.operator === "<>" ? `(NOT ${name})` : name;
    }
    case "isNull":
      return all([node.operand])?.map((name) => `(${name} IS NULL)`)[0];
    default:
      return undefined;
  }
}
