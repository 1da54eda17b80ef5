import { create } from "zustand";

export type OpenDialog =
  | { readonly kind: "folder" }
  | { readonly kind: "no-project"; readonly folder: string }
  | { readonly kind: "search" }
  /** Opened from an item or a table, the wizard starts with that chosen. */
  | { readonly kind: "wizard"; readonly itemId?: string; readonly table?: string }
  | { readonly kind: "rename" | "conflict" | "unsaved"; readonly path: string };

/** The window shows one dialog at a time. */
export const useDialog = create<OpenDialog | null>(() => null);

export function showDialog(dialog: OpenDialog): void {
  useDialog.setState(dialog, true);
}

export function closeDialog(): void {
  useDialog.setState(null, true);
}
