import { fail } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseWindow } from "./primary.ts";
import { childrenOf, type Expression, type Name, type Window } from "./tree.ts";

/** The definitions of a WINDOW clause, by folded name. */
export type NamedWindows = Map<string, Window>;

/** Parses a WINDOW clause, if one comes next, into `windows`. */
export function parseWindowClause(cursor: Cursor, windows: NamedWindows): void {
  if (!cursor.take("window")) return;
  cursor.list(() => {
    const { text, span } = cursor.name();
    const key = cursor.grammar.foldName(text);
    if (windows.has(key)) fail(`There are two windows named ${text}.`, span);
    cursor.expect("as");
    const inside = (): Window => parseWindow(cursor, () => parseExpression(cursor));
    windows.set(key, cursor.at("(") ? cursor.parenthesised(inside) : { base: cursor.name(), partition: [], order: [] });
  });
}

/** Writes each named window out in the calls that use it, so that the binder meets no names. */
export function spellOutWindows(node: Expression, windows: NamedWindows, cursor: Cursor): void {
  for (const child of childrenOf(node)) spellOutWindows(child, windows, cursor);
  if (node.kind === "call" && node.over) node.over = spelledOut(node.over, windows, cursor);
}

function spelledOut(window: Window, windows: NamedWindows, cursor: Cursor): Window {
  const { base } = window;
  if (!base) return window;
  const key = cursor.grammar.foldName(base.text);
  const definition = windows.get(key) ?? fail(`There is no window named ${base.text}.`, base.span);
  const others = new Map([...windows].filter(([name]) => name !== key));
  return extended(
    cursor.nested(() => spelledOut(definition, others, cursor)),
    window,
    base,
    cursor,
  );
}

function extended(base: Window, own: Window, { text, span }: Name, cursor: Cursor): Window {
  const parts = ({ partition, order, frame }: Window): boolean[] => [partition.length > 0, order.length > 0, !!frame];
  if (parts(own).includes(true) && !cursor.has("extendedWindows"))
    fail(`Spark SQL cannot add to the window ${text}. Write the whole window out.`, span);
  if (parts(own).some((given, index) => given && parts(base)[index]))
    fail(`This repeats a part that the window ${text} already has.`, span);
  return {
    partition: [...base.partition, ...own.partition],
    order: [...base.order, ...own.order],
    frame: own.frame ?? base.frame,
  };
}
