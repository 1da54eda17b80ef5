import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { schemaOf } from "../../document/identity.ts";
import type { Span } from "../../text.ts";
import { claimsOf, impliesSchema, isValidation, type Claim } from "../claims.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { claimOn, type Lookup } from "../lookup.ts";
import { compareText } from "../order.ts";

/** Two things may not share an identity, even in different cases. The one that is cheaper to rename is told. */
export function checkIdentities(file: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  return claimsOf(file).flatMap((claim) => {
    const span = spanOf(claim, file);
    const rival = lookup
      .claimsLike(claim.id, itemId)
      .find(
        (other) =>
          (other.path !== claim.path || spanOf(other, file).from < span.from) && standing(other) >= standing(claim),
      );
    if (!rival) return [];
    const clash = rival.id === claim.id ? "is already the name of" : `differs only by case from ${rival.name},`;
    return [
      error("name-collision", span, `${claim.name} ${clash} the ${rival.kind} in ${rival.path}. Rename one of them.`),
    ];
  });
}

/** An item spells each schema one way. The rarer spelling is told. */
export function checkSchemaSpellings(file: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  return schemasUsedBy(file).flatMap(({ schema, span }) => {
    const spellings = lookup.spellingsOf(itemId, schema);
    if (!spellings || spellings.size < 2) return [];
    const [[rival, uses] = [schema, 0]] = [...spellings]
      .filter(([spelling]) => spelling !== schema)
      .toSorted((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
    if (uses < (spellings.get(schema) ?? 0)) return [];
    return [error("schema-case", span, `${itemId} also spells the schema ${schema} as ${rival}. Write ${rival} here.`)];
  });
}

/** A schema shortcut takes the whole of its schema. */
export function checkBorrowedSchemas(file: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  if (file.owner?.type !== "Lakehouse") return [];
  return schemasUsedBy(file).flatMap(({ schema, span }) => {
    if (claimOn(lookup, `${itemId}/${schema}`)?.shortcut?.type !== "schema") return [];
    const message = `${schema} is a schema shortcut, so nothing can be declared in it. Use another schema.`;
    return [error("schema-is-shortcut", span, message)];
  });
}

function standing(claim: Claim): number {
  return isValidation(claim) ? 0 : claim.shortcut ? 1 : 2;
}

function spanOf(claim: Claim, file: FileFacts): Span {
  return claim.shortcut?.span ?? file.document?.span ?? FILE_START;
}

function schemasUsedBy(file: FileFacts): { schema: string; span: Span }[] {
  if (file.schema !== undefined) return [{ schema: file.schema, span: FILE_START }];
  return claimsOf(file)
    .filter(impliesSchema)
    .map((claim) => ({ schema: schemaOf(claim.name), span: spanOf(claim, file) }));
}
