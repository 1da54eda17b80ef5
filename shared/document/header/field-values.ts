import { Refusal } from "../../refusal.ts";
import type { Dependencies, Description, HeaderFields, RevisionNote } from "../header-fields.ts";
import type { Language } from "../kinds.ts";
import { BYTE_LIMITS, formatProse, isPlaceholder, parseReference, strip, utf8Length } from "./prose.ts";
import { formatRevisionNote, parseRevisionNote, revisionNoteFaults } from "./revision-notes.ts";

/** What a key holds: text, a list of texts, or null where the key is left out. */
export type KeyValue = string | readonly string[] | null;

/** What the rules for a field need to know of its document. */
export interface FieldContext {
  readonly language: Language;
  /** `Schema.Object` */
  readonly name: string;
  readonly isValidation: boolean;
}

/** Each field's key. */
export const FIELD_KEYS: Readonly<Record<keyof HeaderFields, string>> = {
  description: "Description",
  dependencies: "Dependencies",
  notes: "Notes",
  revisionNotes: "Revision notes",
};

/** The fields, in the order in which a header lists them. */
export const FIELDS: readonly (keyof HeaderFields)[] = ["description", "dependencies", "notes", "revisionNotes"];

type PerField<Result> = {
  readonly [F in keyof HeaderFields]: (value: HeaderFields[F], context: FieldContext) => Result;
};

const TO_KEY_VALUE: PerField<KeyValue> = {
  description: formatProse,
  dependencies: (value) => (value.kind === "inferred" ? null : value.kind === "none" ? [] : value.names),
  notes: (notes) => (strip(notes) === "" ? null : notes),
  revisionNotes: (notes) => (notes.length === 0 ? null : notes.map(formatRevisionNote)),
};

const TO_REFUSAL: PerField<Refusal | null> = {
  description: descriptionRefusal,
  dependencies: dependenciesRefusal,
  notes: () => null,
  revisionNotes: revisionNotesRefusal,
};

/** What a field's key must hold for Weaver to read this value. */
export function keyValueOf<F extends keyof HeaderFields>(
  field: F,
  value: HeaderFields[F],
  context: FieldContext,
): KeyValue {
  return TO_KEY_VALUE[field](value, context);
}

/** Why Weaver would not take this value, or null. Whether a reference or a dependency exists is for Check to say. */
export function fieldRefusal<F extends keyof HeaderFields>(
  field: F,
  value: HeaderFields[F],
  context: FieldContext,
): Refusal | null {
  if ([keyValueOf(field, value, context) ?? []].flat().some((text) => /\p{Cs}/u.test(text))) {
    return new Refusal(
      "text-broken",
      `${FIELD_KEYS[field]} holds half of a character, which no file can store. Retype it.`,
    );
  }
  return TO_REFUSAL[field](value, context);
}

function descriptionRefusal(description: Description): Refusal | null {
  if (description.kind === "reference") {
    const reference = strip(formatProse(description));
    if (!parseReference(description.target)) {
      const message = `Description cannot refer to "${description.target}". Name a document as Schema.Object, or a column as Schema.Object[Column].`;
      return new Refusal("description-reference", message);
    }
    return utf8Length(reference) > BYTE_LIMITS.descriptionReference
      ? new Refusal(
          "description-too-long",
          `Description's reference is longer than the ${BYTE_LIMITS.descriptionReference} bytes that Weaver stores. Write prose instead.`,
        )
      : null;
  }
  const prose = strip(description.text);
  if (prose === "")
    return new Refusal("description-empty", "Description is empty. Say in a sentence what this is for.");
  if (isPlaceholder(prose)) {
    const message = `Description is the placeholder "${prose}", which Weaver refuses. Say in a sentence what this is for.`;
    return new Refusal("description-placeholder", message);
  }
  const size = utf8Length(prose);
  if (size <= BYTE_LIMITS.description) return null;
  const message = `Description is ${size} bytes long, and Weaver stores at most ${BYTE_LIMITS.description}. Move the detail to Notes.`;
  return new Refusal("description-too-long", message);
}

function dependenciesRefusal(dependencies: Dependencies, context: FieldContext): Refusal | null {
  const refuse = (cause: string): Refusal => new Refusal("dependencies-invalid", `Dependencies ${cause}`);
  if (dependencies.kind === "inferred" && context.language === "spark" && !context.isValidation) {
    return refuse("cannot be inferred for a Spark SQL Table or View. List them, or choose none.");
  }
  const seen = new Set<string>();
  for (const written of dependencies.kind === "listed" ? dependencies.names : []) {
    const parts = written.split(".").map(strip);
    const name = parts.join(".");
    if (context.language === "dax") return refuse("cannot be listed for DAX, which reads its own model. Remove them.");
    if (parts.length !== 2 || parts.includes("")) return refuse(`lists "${written}". Write it as Schema.Object.`);
    if (name === context.name) return refuse(`lists ${name}, which is this document's own name. Remove it.`);
    if (seen.has(name)) return refuse(`lists ${name} twice. Remove one.`);
    seen.add(name);
  }
  return null;
}

function revisionNotesRefusal(notes: readonly RevisionNote[]): Refusal | null {
  // A date with a blank in it would be read back partly as text, so it is judged as no date at all.
  const entries = notes.map((note) =>
    parseRevisionNote(note.date)?.date === note.date ? formatRevisionNote(note) : "",
  );
  const [fault] = revisionNoteFaults(entries);
  return fault ? new Refusal(fault.code, fault.message) : null;
}
