import type { Expectation } from "../expectation/expectation.ts";
import type { Span } from "../text.ts";
import type { SampleQuestion } from "./question.ts";
import type { EngineName } from "./subject.ts";

export type Verdict = "passed" | "failed" | "error" | "blocked" | "unsupported";

/** Exact text, or null for SQL's NULL. */
export type Cell = string | null;

export interface Column {
  readonly name: string;
  /** The dialect's name for the type. */
  readonly type: string;
  readonly family: "number" | "text" | "temporal" | "boolean" | "other";
}

export interface Warning {
  readonly code: string;
  readonly message: string;
  /** In the whole file's text. */
  readonly span: Span | null;
}

/** Where the rows of one relation that a query read came from. */
export interface DataSource {
  readonly relationId: string;
  /** As the query names it. */
  readonly name: string;
  /**
   * `sample`: its own file. `pulled`: rows from Fabric. `derived`: its body, run on its dependencies' samples. `python`: the same, kept from a run
   * on the local Spark. `shortcut`: its target's rows.
   */
  readonly origin: "sample" | "pulled" | "derived" | "python" | "shortcut";
  /** Whether it rests, however far back, on generated rows. */
  readonly generated: boolean;
  /** Whether it rests, however far back, on only a part of a table in Fabric. */
  readonly partial?: boolean;
  /** The sample files that the rows come from in the end. */
  readonly files: readonly string[];
  readonly rowCount: number;
}

/** A relation that needs a sample before a query can run. */
export interface MissingSample {
  /** A relation's id, or `External/<three.part.name>`. */
  readonly relationId: string;
  readonly name: string;
  /** Where its sample belongs, less the file extension. Empty for a Folder, which only a run can fill. */
  readonly samplePath: string;
  /** The columns that its header declares, if it does. */
  readonly columnNames: readonly string[];
  /** Whether it is a Python Table, which the local Spark can run. */
  readonly canRunLocally: boolean;
  /** Why it has no rows, where that is more than the want of a sample. */
  readonly reason?: string;
  /** Set where it has a file, which can be read once this is settled. */
  readonly question?: SampleQuestion;
}

export interface Sort {
  /** Counts from 0. */
  readonly column: number;
  readonly descending: boolean;
}

/** The rows that only one side of a Test has. */
export interface Difference {
  /** Counts every row, however few are in `rows`. */
  readonly rowCount: number;
  readonly rows: readonly (readonly Cell[])[];
}

/** How a Test's actual rows differ from its expected ones. */
export interface Comparison {
  readonly columns: readonly Column[];
  /** Expected, and not there. */
  readonly missing: Difference;
  /** There, and not expected. */
  readonly unexpected: Difference;
}

/** An expectation, and what it was held against. */
export interface Judgement {
  readonly expected: Expectation;
  /** As `--expect` spells it. */
  readonly spelling: string;
  /** The row count, or the first row's value. Null for NULL, and where there is no first row. */
  readonly actual: Cell;
  /** `Total is -3; passes when Total is at least 0` */
  readonly summary: string;
}

export interface PreviewResult {
  readonly verdict: Verdict;
  /** Counts every row, however few are in `rows`. Null where the query did not run. */
  readonly rowCount: number | null;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  /** Set for a Test that ran. Its `rows` are then both differences, each led by its side. */
  readonly comparison?: Comparison;
  /** Set where the verdict is by another expectation than "no rows". The rows are still the author's query's. */
  readonly expectation?: Judgement;
  /** Null for `passed` and `failed`. */
  readonly message: string | null;
  /** What the message is about, in the whole file's text. */
  readonly span: Span | null;
  readonly warnings: readonly Warning[];
  readonly sources: readonly DataSource[];
  /** What a `blocked` query lacks. */
  readonly missing: readonly MissingSample[];
  /** The fixed "as of" time, where the query read the clock and one is set. */
  readonly asOf: string | null;
  /** Set where it ran on another engine than DuckDB. */
  readonly engine?: EngineName | "fabric";
  /** The statements that may change a workspace, for which a remote preview was not run. It is then `blocked`. */
  readonly writes?: readonly string[];
  /** What Python printed, and then any traceback. */
  readonly output?: string;
  /** What stands in the way of the local Spark. The verdict is then `unsupported`. */
  readonly needs?: "trust" | "spark";
  readonly milliseconds: number;
}
