import type { TextEdit } from "../text.ts";

/** A one-click remedy for a problem. `title` is its button's text: "Change to Parcel.Depot". */
export type Fix = { readonly title: string } &
  /** Edits in the offsets of the text that was checked. New lines end as the file's own do. */
  (
    | { readonly kind: "edit"; readonly edits: readonly TextEdit[] }
    /** Moves or renames the file, with its bytes unchanged. `to` is relative to the project. */
    | { readonly kind: "move"; readonly to: string }
  );
