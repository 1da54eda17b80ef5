import { FileWarning } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { Insight } from "../../shared/api/backend.ts";
import { readHeaderFields } from "../../shared/document/header/form.ts";
import type { DocumentSummary } from "../../shared/project/model.ts";
import { EmptyState } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import { DependenciesField } from "./dependencies-field.tsx";
import { DescriptionField } from "./description-field.tsx";
import { RevisionNotesField } from "./revision-notes-field.tsx";
import { useHeaderField, type EditedHeader } from "./use-header-field.ts";
import "./header.css";

interface Props {
  readonly document: DocumentSummary;
  readonly text: string;
  readonly insight: Insight | undefined;
  readonly onEdit: EditedHeader["onEdit"];
}

/** The header as a form. It holds no copy: it reads the editor's text and edits it. */
export function HeaderForm({ document, text, insight, onEdit }: Props): ReactNode {
  const { language } = document;
  const fields = useMemo(() => readHeaderFields(text, language), [text, language]);
  return (
    <aside className="header-form stack scroll" aria-label="Details">
      {fields ? (
        <Fields header={{ fields, language, onEdit }} document={document} insight={insight} />
      ) : (
        <EmptyState icon={FileWarning} tone="caution" title="The header cannot be shown as a form">
          Correct it in the editor, where Problems says what is wrong. The form will then come back.
        </EmptyState>
      )}
    </aside>
  );
}

function Fields({
  header,
  document,
  insight,
}: Pick<Props, "document" | "insight"> & { readonly header: EditedHeader }): ReactNode {
  const description = useHeaderField(header, "description");
  const dependencies = useHeaderField(header, "dependencies");
  const notes = useHeaderField(header, "notes");
  const revisionNotes = useHeaderField(header, "revisionNotes");
  return (
    <>
      <DescriptionField
        {...description}
        itemId={document.itemId}
        ownName={document.name}
        resolved={insight?.description}
      />
      {document.language !== "dax" && (
        <DependenciesField {...dependencies} itemId={document.itemId} inferred={insight?.inferredDependencies ?? []} />
      )}
      <TextField {...notes} label="Notes" lines={2} placeholder="Anything that a maintainer should know" />
      <RevisionNotesField {...revisionNotes} />
    </>
  );
}
