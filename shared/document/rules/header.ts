import type { Header } from "../header/read.ts";
import { error, type Finding, type Located } from "../finding.ts";
import { isLogicalName } from "../identity.ts";
import type { Mention } from "../mention.ts";
import { checkBuildFields, checkWarehouseWidth, flagOf } from "./build-fields.ts";
import { NO_COLUMNS, readColumnFields, type ColumnFields } from "./column-fields.ts";
import { checkNotes, readDependencies, readProse, type Prose } from "./common-fields.ts";
import { fieldsOf, itemsOf, keyRemoval, readText, refuseValue, required, valueSpan, type Fields } from "./fields.ts";
import { readId, type DeclaredId, type Expectation } from "./header-id.ts";
import { keepAllowedKeys } from "./header-keys.ts";

/** The side of a DAX Test that runs in a Lakehouse or Warehouse. */
export interface ExpectedSide {
  readonly itemId: string;
  readonly sql: Located;
}

/** What a header says. A value that breaks a rule is left out, and is among the findings. */
export interface HeaderFacts {
  readonly id: DeclaredId;
  readonly description: Prose | null;
  readonly lineage: Prose | null;
  /** Null where Weaver infers them. */
  readonly dependencies: readonly Mention[] | null;
  readonly columns: ColumnFields;
  /** Whether a Table may have a second query, for keys to delete. A misspelt key counts as given. */
  readonly mayListDeletes: boolean;
  readonly hasLoadProcedure: boolean;
  readonly expectedSide: ExpectedSide | null;
  readonly findings: readonly Finding[];
}

/** Applies every rule that needs nothing but the header and the file's place. */
export function checkHeader(header: Header, expected: Expectation): HeaderFacts {
  const { language } = expected;
  const written = fieldsOf(header);
  const id = readId(written, expected);
  const fields = keepAllowedKeys(written, id.kind, language);
  const isValidation = id.kind === "Assumption" || id.kind === "Test";
  const summary = isValidation ? "what must be true of the data" : "what this holds";
  checkNotes(fields);
  if (id.kind === "Assumption" && language === "dax") refuseDependencies(fields);
  if (!isValidation) checkBuildFields(fields, id.kind, language);
  const columns = id.kind === "Assumption" ? NO_COLUMNS : readColumnFields(fields);
  if (language === "tsql") checkWarehouseWidth(fields, columns);
  return {
    id,
    description: readProse(fields, required(fields, "Description", `a sentence on ${summary}`)),
    lineage: isValidation ? null : readProse(fields, required(fields, "Lineage", "where the data comes from")),
    dependencies: readDependencies(fields, expected.name),
    columns,
    mayListDeletes:
      flagOf(fields, "Incremental", fields.misspelt.has("Incremental")) &&
      (columns.primaryKey !== null || fields.misspelt.has("Primary key")),
    hasLoadProcedure: flagOf(fields, "Has load procedure", true),
    expectedSide: id.kind === "Test" && language === "dax" ? readExpectedSide(fields) : null,
    findings: fields.findings,
  };
}

function refuseDependencies(fields: Fields): void {
  const field = fields.byKey.get("Dependencies");
  const [first] = field ? itemsOf(field) : [];
  if (!field || !first) return;
  const message = "A DAX Assumption depends on its model alone. Remove Dependencies.";
  fields.findings.push(error("incompatible-key", valueSpan(first), message, ...keyRemoval(field)));
}

function readExpectedSide(fields: Fields): ExpectedSide | null {
  const sourceField = required(fields, "Expected source", "the Warehouse/Name or Lakehouse/Name to compare with");
  const source = readText(fields, sourceField);
  const sql = readText(fields, required(fields, "Expected SQL", "a query for the expected rows"));
  if (!sourceField || !source) return null;
  const [, name = ""] = /^(?:Lakehouse|Warehouse)\/(.*)$/.exec(source.value) ?? [];
  if (!isLogicalName(name)) return refuseValue(fields, sourceField, "Write Warehouse/Name or Lakehouse/Name here.");
  return sql && { itemId: source.value, sql };
}
