import { EditorState, StateField, type Extension, type Transaction, type TransactionSpec } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import { findComment } from "../../shared/document/header/block.ts";
import { EDITOR_MARK, editorLineEdit, findMarker, tryParse } from "../../shared/expectation/marker.ts";
import type { Expectation } from "../../shared/expectation/expectation.ts";
import { describeExpectation } from "../../shared/expectation/words.ts";
import { applyEdits, type Span, type TextEdit } from "../../shared/text.ts";

/** With its line end. */
interface Line extends Span {
  readonly expectation: Expectation;
}

class Label extends WidgetType {
  readonly words: string;

  constructor(expectation: Expectation) {
    super();
    this.words = `Passes when ${describeExpectation(expectation)}`;
  }

  override eq(other: Label): boolean {
    return other.words === this.words;
  }

  /** A click on it places the cursor, as on any text. */
  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const label = document.createElement("span");
    label.className = "cm-expectation";
    label.title = "Change this beside the result. Saving writes it into the SQL.";
    label.textContent = this.words;
    return label;
  }
}

/** A line that spells no expectation stays ordinary text, so that it can be corrected. */
function findLine(text: string): Line | null {
  const marker = findMarker(text, EDITOR_MARK);
  const expectation = marker?.lineEnd ? tryParse(marker.rest) : null;
  return marker && expectation && { from: marker.from, to: marker.to, expectation };
}

const LINE = StateField.define<Line | null>({
  create: ({ doc }) => findLine(doc.toString()),
  update: (line, { docChanged, newDoc }) => (docChanged ? findLine(newDoc.toString()) : line),
});

function labelled(state: EditorState): DecorationSet {
  const line = state.field(LINE);
  if (!line) return Decoration.none;
  return Decoration.set(Decoration.replace({ widget: new Label(line.expectation) }).range(line.from, line.to - 1));
}

function hasChange({ changes }: Transaction, isChosen: (from: number, to: number) => boolean): boolean {
  let isFound = false;
  changes.iterChangedRanges((from, to) => (isFound ||= isChosen(from, to)));
  return isFound;
}

/** A change that runs on into the query is let through, or what it inserts would be dropped. `keptFirst` mends it. */
function protectedRange(transaction: Transaction): true | number[] {
  const line = transaction.startState.field(LINE);
  return !line || hasChange(transaction, (from, to) => from < line.to && to > line.to) || [line.from, line.to];
}

/** What is left of the line after a change, less a line end that now ends the author's own text. */
function remainsOf(line: Line, { changes, newDoc }: Transaction): TextEdit[] {
  const remains: TextEdit[] = [];
  changes.iterGaps((before, after, length) => {
    const [start, end] = [Math.max(before, line.from), Math.min(before + length, line.to)];
    const [from, to] = [start + after - before, end + after - before];
    if (from < to)
      remains.push({ from, to: end === line.to && newDoc.lineAt(from).from < from ? to - 1 : to, insert: "" });
  });
  return remains;
}

/** The line counts only as the body's first, so it returns there. Only replacing the whole text takes it away. */
function keptFirst(transaction: Transaction): Transaction | TransactionSpec[] {
  const line = transaction.startState.field(LINE);
  if (!line || !transaction.docChanged) return transaction;
  if (hasChange(transaction, (from, to) => from === 0 && to >= line.to)) return transaction;
  const text = transaction.newDoc.toString();
  const remains = remainsOf(line, transaction);
  const isWhole = remains.some(({ from, to }) => to - from === line.to - line.from && from === findLine(text)?.from);
  if (isWhole || !("bodyOffset" in findComment(text))) return transaction;
  const restored = editorLineEdit(applyEdits(text, remains), line.expectation);
  return [transaction, { changes: remains, sequential: true }, { changes: restored, sequential: true }];
}

/** Shows the editor form's line as a label that typing cannot damage. The picker and Undo change it. */
export const EXPECTATION_LINE: Extension = [
  LINE,
  EditorView.decorations.compute([LINE], labelled),
  EditorView.atomicRanges.of(({ state }) => labelled(state)),
  EditorState.changeFilter.of(protectedRange),
  EditorState.transactionFilter.of(keptFirst),
];
