import { codeFolding, foldEffect, foldGutter, foldKeymap, foldService, unfoldAll } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import { readHeader } from "../../shared/document/header/read.ts";
import type { Language } from "../../shared/document/kinds.ts";
import type { Span } from "../../shared/text.ts";

/** A header that starts further down than this is not offered for folding, which keeps the gutter cheap. */
const LAST_OPENING_LINE = 10;

/** The inside of a header that can be read. A broken one stays in view. */
function foldableHeader(state: EditorState, language: Language): Span | null {
  const header = readHeader(state.doc.toString(), language);
  if (!header.ok) return null;
  const { closer } = header.block;
  const span = { from: header.span.from + closer.length, to: header.span.to - closer.length };
  return state.doc.lineAt(span.from).to < span.to ? span : null;
}

/** Lets the header shrink to one line, so that the query is what the author sees first. */
export function headerFolding(language: Language): Extension {
  return [
    foldService.of((state, lineStart, lineEnd) => {
      const line = state.doc.lineAt(lineStart);
      if (line.number > LAST_OPENING_LINE || !/\/\*|"""|'''/.test(line.text)) return null;
      const span = foldableHeader(state, language);
      return span && span.from >= lineStart && span.from <= lineEnd ? span : null;
    }),
    codeFolding({
      preparePlaceholder: (state, { from }) => foldableHeader(state, language)?.from === from,
      placeholderDOM: (_view, unfold, isHeader) => {
        const button = document.createElement("button");
        button.className = "cm-foldPlaceholder";
        button.textContent = isHeader ? "Show header" : "…";
        button.addEventListener("click", unfold);
        return button;
      },
    }),
    foldGutter({ openText: "⌄", closedText: "›" }),
    keymap.of(foldKeymap),
  ];
}

/** Folds the header and puts the cursor below it. */
export function foldHeader(view: EditorView, language: Language): void {
  const span = foldableHeader(view.state, language);
  if (!span) return;
  const anchor = Math.min(view.state.doc.lineAt(span.to).to + 1, view.state.doc.length);
  view.dispatch({ effects: foldEffect.of(span), selection: { anchor } });
}

/** Selects a span, out of any fold that hides it. */
export function revealSpan(view: EditorView, span: Span): void {
  unfoldAll(view);
  view.dispatch({ selection: { anchor: span.from, head: span.to }, scrollIntoView: true });
  view.focus();
}
