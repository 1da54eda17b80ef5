import type { Sort } from "../preview/result.ts";
import type { EngineName, PreviewSubject } from "../preview/subject.ts";

export interface ExportRequest {
  readonly subject: PreviewSubject;
  readonly engine: EngineName;
  readonly sort: Sort | null;
  /** In the project. It ends in `.csv` or `.parquet`, which gives the format. */
  readonly path: string;
  /** Without it, a file that is there is refused as `FILE_EXISTS`. */
  readonly replace: boolean;
}

export const FILE_EXISTS = "export-exists";

export interface Exported {
  readonly path: string;
  readonly rowCount: number;
}

export interface ExportRequests {
  /** Runs the subject again, and writes every row or nothing. */
  exportResult(channel: string, request: ExportRequest): Promise<Exported | null>;
}
