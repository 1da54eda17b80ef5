import { Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { RevisionNote } from "../../shared/document/header-fields.ts";
import { revisionDate } from "../../shared/document/header/revision-notes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import type { Field } from "./use-header-field.ts";

/** Today where the user is, in the shape that these notes use. */
export function today(notes: readonly RevisionNote[]): string {
  const now = new Date();
  return revisionDate(notes, { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() });
}

export function RevisionNotesField({ value, onChange, error }: Field<readonly RevisionNote[]>): ReactNode {
  // A note that has just been added joins the file with its first character, since Weaver refuses a bare date.
  const [added, setAdded] = useState<RevisionNote | null>(null);
  const notes = added ? [...value, added] : value;
  const change = (next: readonly RevisionNote[]): void => {
    if (added && !next.includes(added)) setAdded(null);
    onChange(next.filter((note) => note !== added));
  };
  return (
    <section className="stack tight" aria-label="Revision notes">
      <div className="row">
        <span className="field-label grow">Revision notes</span>
        <Button variant="quiet" icon={Plus} onPress={() => setAdded({ date: today(value), text: "" })}>
          Add a note
        </Button>
      </div>
      {notes.map((note, index) => (
        <div key={index} className="revision-note">
          <span className="muted">{note.date}</span>
          <TextField
            label={`Revision note ${index + 1}`}
            hideLabel
            lines={1}
            placeholder="What changed"
            takesFocus={note === added}
            value={note.text}
            onChange={(text) => change(notes.with(index, { ...note, text }))}
          />
          <IconButton
            icon={X}
            label={`Remove revision note ${index + 1}`}
            onPress={() => change(notes.toSpliced(index, 1))}
          />
        </div>
      ))}
      {error && <Notice tone="bad">{error}</Notice>}
    </section>
  );
}
