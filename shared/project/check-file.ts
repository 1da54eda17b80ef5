import type { Finding } from "../document/finding.ts";
import type { FileFacts } from "./files/file-facts.ts";
import type { Lookup } from "./lookup.ts";
import type { Problem } from "./model.ts";
import { locate } from "./problems.ts";
import { checkBorrowedSchemas, checkIdentities, checkSchemaSpellings } from "./rules/collisions.ts";
import { checkDependencies } from "./rules/dependencies.ts";
import { checkHelper } from "./rules/helpers.ts";
import { checkModelExists } from "./rules/items.ts";
import { reviewOwnFindings } from "./rules/own-findings.ts";
import { checkReferences } from "./rules/references.ts";
import { checkShortcutTargets } from "./rules/shortcut-targets.ts";

/** A rule that looks from one file to others, and reports on that file alone. */
type CrossFileRule = (file: FileFacts, itemId: string, lookup: Lookup) => readonly Finding[];

const CROSS_FILE_RULES: readonly CrossFileRule[] = [
  reviewOwnFindings,
  checkModelExists,
  checkIdentities,
  checkSchemaSpellings,
  checkBorrowedSchemas,
  checkDependencies,
  checkShortcutTargets,
  checkReferences,
  checkHelper,
];

/** A file's problems, its own and those among its neighbours. */
export function checkFile(file: FileFacts, itemId: string, lookup: Lookup): Problem[] {
  // A document that is out of place has one problem, which is its place.
  const rules = file.misplacedName === undefined ? CROSS_FILE_RULES : [reviewOwnFindings];
  const findings: Finding[] = [];
  for (const rule of rules) for (const finding of rule(file, itemId, lookup)) findings.push(finding);
  return locate(findings, file);
}
