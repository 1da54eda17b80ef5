import type { DocumentAnalysis } from "../../document/analyse-document.ts";
import type { Finding } from "../../document/finding.ts";
import type { DocumentKind, Language } from "../../document/kinds.ts";
import type { PythonParser } from "../../document/python/syntax.ts";
import type { Span } from "../../text.ts";
import type { Owner, Place } from "../layout.ts";
import type { PipelineChecks } from "../own-files.ts";
import type { Shortcut } from "./shortcut.ts";
import type { ModelTable } from "./tmdl.ts";

/** What Check needs that pure code cannot load for itself. */
export interface ProjectTools {
  readonly pythonParser: PythonParser;
  /** Left out where no pipeline will be met, since its YAML library is slow to load. */
  readonly pipelineChecks?: PipelineChecks;
}

/** A document, identified by its place and name. */
export interface DocumentFacts {
  readonly id: string;
  readonly name: string;
  readonly kind: DocumentKind;
  readonly language: Language;
  /** Where a problem with its identity is shown. */
  readonly span: Span;
  /** Null where the file cannot be read. */
  readonly analysis: DocumentAnalysis | null;
}

/** All that one entry says by itself. It holds until that entry changes, whatever happens to the others. */
export interface FileFacts {
  readonly path: string;
  readonly isFolder: boolean;
  readonly role: Place["role"];
  readonly owner: Owner | null;
  /** Null where it was not read. */
  readonly text: string | null;
  /** What an editor shows of a file that is not UTF-8, which serves only to give its problem a line and a column. */
  readonly misreadText?: string;
  /** The finding that says why the file could not be read. */
  readonly readFault: Finding | null;
  readonly findings: readonly Finding[];
  readonly document?: DocumentFacts;
  /** Set on any shortcuts file, however broken or misplaced. */
  readonly shortcuts?: readonly Shortcut[];
  /** The name of the Table, View or Folder that this would be, if it were in the right place. */
  readonly misplacedName?: string;
  /** The paths under lib/ that its imports could name. */
  readonly helpers?: readonly string[];
  /** Why a module under lib/ cannot be parsed, which Weaver minds only if it is imported. */
  readonly helperFault?: Finding;
  /** Why a Power BI file cannot be decoded, which Weaver minds only if a model or a report leads to it. */
  readonly encodingFault?: Finding;
  /** The name that a schema file declares. */
  readonly schema?: string;
  /** The name that a programmable declares. */
  readonly procedure?: string;
  readonly modelTables?: readonly ModelTable[];
}

/** The part of the facts that depends on what kind of file it is. */
export type Content = Omit<FileFacts, "path" | "isFolder" | "role" | "owner" | "text" | "readFault">;
