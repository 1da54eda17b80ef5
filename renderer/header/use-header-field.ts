import { useEffect, useState } from "react";
import type { HeaderFields } from "../../shared/document/header-fields.ts";
import { editHeaderField, readHeaderFields } from "../../shared/document/header/form.ts";
import type { Language } from "../../shared/document/kinds.ts";
import { Refusal } from "../../shared/refusal.ts";
import { applyEdits } from "../../shared/text.ts";
import { setObjection } from "../documents/documents-store.ts";

export interface EditedHeader {
  readonly fields: HeaderFields;
  readonly language: Language;
  readonly onEdit: (change: (text: string) => string) => void;
}

export interface Field<Value> {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly error: string | null;
}

interface Entry<Value> {
  readonly value: Value;
  readonly error: string | null;
  /** What the file said once this was entered. When it says anything else, it has been edited as text. */
  readonly inFile: string;
}

/** Writes each change of a field into the file. A value that is refused stays in the form, with the reason. */
export function useHeaderField<Name extends keyof HeaderFields>(
  { fields, language, onEdit }: EditedHeader,
  name: Name,
): Field<HeaderFields[Name]> {
  const [entered, setEntered] = useState<Entry<HeaderFields[Name]> | null>(null);
  const inFile = JSON.stringify(fields[name]);
  const saved: Entry<HeaderFields[Name]> = { value: fields[name], error: null, inFile };
  const { value, error } = entered?.inFile === inFile ? entered : saved;

  useEffect(() => {
    setObjection(name, error);
    return () => setObjection(name, null);
  }, [name, error]);

  const onChange = (next: HeaderFields[Name]): void =>
    onEdit((text) => {
      try {
        const edited = applyEdits(text, [editHeaderField(text, language, name, next)]);
        setEntered({ value: next, error: null, inFile: JSON.stringify(readHeaderFields(edited, language)?.[name]) });
        return edited;
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        setEntered({ value: next, error: refusal.message, inFile });
        return text;
      }
    });

  return { value, onChange, error };
}
