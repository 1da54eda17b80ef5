import { MergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import type { Language } from "../../shared/document/kinds.ts";
import { toEditorText } from "./file-text.ts";
import { viewerSetup } from "./setup.ts";

interface Shown {
  readonly label: string;
  readonly text: string;
}

/** Coloured text that cannot be edited. */
export function CodeView({ label, text, language }: Shown & { readonly language: Language }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const extensions = viewerSetup(language, label);
    const view = new EditorView({ parent: parent.current ?? undefined, doc: toEditorText(text), extensions });
    return () => view.destroy();
  }, [label, text, language]);
  return <div ref={parent} className="editor grow" />;
}

interface ComparisonProps {
  readonly left: Shown;
  readonly right: Shown;
  readonly language: Language | null;
}

/** Two texts side by side, with their differences marked. */
export function Comparison({ left, right, language }: ComparisonProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: { doc: toEditorText(left.text), extensions: viewerSetup(language, left.label) },
      b: { doc: toEditorText(right.text), extensions: viewerSetup(language, right.label) },
      gutter: false,
      collapseUnchanged: { margin: 6, minSize: 12 },
    });
    return () => view.destroy();
  }, [left.text, left.label, right.text, right.label, language]);
  return (
    <div className="comparison pane grow">
      <div className="comparison-labels">
        <span>{left.label}</span>
        <span>{right.label}</span>
      </div>
      <div ref={parent} className="editor grow scroll" />
    </div>
  );
}
