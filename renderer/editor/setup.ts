import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import type { Language } from "../../shared/document/kinds.ts";
import { takesExpectations } from "../../shared/expectation/read.ts";
import { EXPECTATION_LINE } from "./expectation-line.ts";
import { headerFolding } from "./header-fold.ts";
import { LANGUAGE_SUPPORT } from "./languages.ts";
import "./editor.css";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.null, tags.bool], color: "var(--syntax-keyword)" },
  { tag: tags.string, color: "var(--syntax-string)" },
  // Quoted names are tagged as a kind of string.
  { tag: tags.special(tags.string), color: "var(--text)" },
  { tag: tags.number, color: "var(--syntax-number)" },
  {
    tag: [tags.typeName, tags.className, tags.standard(tags.name), tags.function(tags.variableName)],
    color: "var(--syntax-name)",
  },
  { tag: tags.comment, color: "var(--syntax-comment)" },
]);

function common(language: Language | null, label: string): Extension {
  return [
    minimalSetup,
    lineNumbers(),
    syntaxHighlighting(COLOURS),
    language ? LANGUAGE_SUPPORT[language] : [],
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** For text that is only shown. */
export function viewerSetup(language: Language | null, label: string): Extension {
  return [
    common(language, label),
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.lineWrapping,
  ];
}

export function editorSetup(language: Language | null, label: string): Extension {
  return [
    common(language, label),
    language ? headerFolding(language) : [],
    language && takesExpectations(language) ? EXPECTATION_LINE : [],
    indentUnit.of("    "),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches({ minSelectionLength: 2 }),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    EditorState.allowMultipleSelections.of(true),
    keymap.of([...closeBracketsKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
  ];
}
