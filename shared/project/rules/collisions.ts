import { error, FILE_START, type Finding } from "../../document/finding.ts";
import { schemaOf } from "../../document/identity.ts";
import { foldCase } from "../../document/spelling.ts";
import type { Span } from "../../text.ts";
import type { FileFacts } from "../files/file-facts.ts";
import {
  claimOn,
  claimsLike,
  claimsOf,
  impliesSchema,
  isValidation,
  type Claim,
  type ItemIndex,
} from "../item-index.ts";

/** Two things may not share an identity, even in different cases. Of the two, the one that is cheaper to rename is told. */
export function checkIdentities(file: FileFacts, item: ItemIndex): Finding[] {
  return claimsOf(file).flatMap((claim) => {
    const rival = claimsLike(item, claim.id).find(
      (other) => (other.path !== claim.path || other.span.from < claim.span.from) && standing(other) >= standing(claim),
    );
    if (!rival) return [];
    const clash = rival.id === claim.id ? "is already the name of" : `differs only by case from ${rival.name},`;
    const what = rival.document?.kind ?? (rival.shortcut ? "shortcut" : "procedure");
    return [
      error("name-collision", claim.span, `${claim.name} ${clash} the ${what} in ${rival.path}. Rename one of them.`),
    ];
  });
}

/** An item spells each schema one way. The rarer spelling is told. */
export function checkSchemaSpellings(file: FileFacts, item: ItemIndex): Finding[] {
  return schemasUsedBy(file).flatMap(({ schema, span }) => {
    const spellings = [...(item.schemas.get(foldCase(schema)) ?? [])];
    const uses = spellings.find(([spelling]) => spelling === schema)?.[1] ?? 0;
    const [rival] = spellings.find(([spelling, count]) => spelling !== schema && count >= uses) ?? [];
    if (rival === undefined) return [];
    return [
      error("schema-case", span, `${item.id} also spells the schema ${schema} as ${rival}. Write ${rival} here.`),
    ];
  });
}

/** A schema shortcut takes the whole of its schema. */
export function checkBorrowedSchemas(file: FileFacts, item: ItemIndex): Finding[] {
  return schemasUsedBy(file).flatMap(({ schema, span }) => {
    if (claimOn(item, `${item.id}/${schema}`)?.shortcut?.type !== "schema") return [];
    const message = `${schema} is a schema shortcut, so nothing can be declared in it. Use another schema.`;
    return [error("schema-is-shortcut", span, message)];
  });
}

function standing(claim: Claim): number {
  return isValidation(claim) ? 0 : claim.shortcut ? 1 : 2;
}

function schemasUsedBy(file: FileFacts): { schema: string; span: Span }[] {
  if (file.schema !== undefined) return [{ schema: file.schema, span: FILE_START }];
  return claimsOf(file)
    .filter(impliesSchema)
    .map(({ name, span }) => ({ schema: schemaOf(name), span }));
}
