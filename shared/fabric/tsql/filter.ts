import { Halt } from "../../preview/halt.ts";
import { tokensOf } from "./tokens.ts";
import { findWrites } from "./writes.ts";

/** A user's filter as a WHERE clause, or as nothing where it is empty. Halts unless it is one condition that only reads. */
export function whereClause(filter: string | null): string {
  if (filter === null) return "";
  const tokens = tokensOf(filter);
  if (tokens.length === 0) return "";
  const count = (symbol: string): number => tokens.filter(({ key }) => key === symbol).length;
  // No statement can start inside parentheses that the filter cannot close.
  const staysInside = count("(") === count(")") && count(";") === 0 && tokens.every(({ depth }) => depth >= 0);
  const clause = ` where (\n${filter}\n)`;
  if (staysInside && findWrites(clause).length === 0) return clause;
  throw new Halt("error", "A filter is one condition that only reads, such as [Region] = 'North'. Remove the rest.");
}
