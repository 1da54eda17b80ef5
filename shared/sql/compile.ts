import type { Span, SqlFailure, SqlWarning } from "./failure.ts";
import type { Column, DialectName } from "./types.ts";

export { isFailure } from "./failure.ts";
export type { Span, SqlFailure, SqlWarning } from "./failure.ts";

/** A parsed body. */
export type Program = { dialect: DialectName; text: string };
/** The name of a relation that a program reads and does not make. */
export type RelationName = { parts: string[]; span: Span };
/** An outside relation. `source` is DuckDB text usable after FROM, with these columns in this order. */
export type Relation = { columns: Column[]; source: string };
/** What compiling needs from outside. `now` is a UTC timestamp, such as `2024-06-01 12:00:00`. */
export type CompileContext = { resolve(parts: string[]): Relation | undefined; now: string };
/** One SELECT that can be wrapped as a subquery. Its columns go by position; names may be empty or repeated. */
export type CompiledResult = { sql: string; columns: Column[]; span: Span };
/** A program as DuckDB runs it: `setup` in order, inside a transaction that is rolled back, then each result. */
export type CompiledProgram = {
  setup: string[];
  results: CompiledResult[];
  columnsRead: { parts: string[]; columns: string[] }[];
  readsClock: boolean;
  warnings: SqlWarning[];
};

export declare function parseProgram(text: string, dialect: DialectName): Program | SqlFailure;
export declare function relationNames(program: Program): RelationName[];
export declare function compileProgram(program: Program, context: CompileContext): CompiledProgram | SqlFailure;
export declare function explainEngineError(message: string): Omit<SqlFailure, "span"> & { span: Span | null };
