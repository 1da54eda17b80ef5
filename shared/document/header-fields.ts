/** A Description is prose, or a `$` reference to another document's Description or column note. */
export type Description =
  /** `text` is what a reader sees: a dollar sign is one `$` here, and is doubled in the file. */
  | { readonly kind: "prose"; readonly text: string }
  /** `target` has no leading `$`: `Parcel.Event[DepotId]`. */
  | { readonly kind: "reference"; readonly target: string };

export type Dependencies =
  | { readonly kind: "inferred" }
  | { readonly kind: "none" }
  | { readonly kind: "listed"; readonly names: readonly string[] };

export interface RevisionNote {
  /** As the file spells it. */
  readonly date: string;
  readonly text: string;
}

/** The parts of a header that the form edits. Empty `notes` or `revisionNotes` mean that the key is absent. */
export interface HeaderFields {
  readonly description: Description;
  readonly dependencies: Dependencies;
  readonly notes: string;
  readonly revisionNotes: readonly RevisionNote[];
}
