import { useMemo, type ReactNode } from "react";
import type { Language } from "../../shared/document/kinds.ts";
import { readExpectation } from "../../shared/expectation/read.ts";
import { HAND_EDITED } from "../../shared/expectation/words.ts";
import { useProject } from "../project/project-store.ts";
import { Notice } from "../ui/feedback.tsx";

/** Marks a saved Assumption that every result passes. */
export function NeverFailsTag({ path }: { readonly path: string }): ReactNode {
  const canNeverFail = useProject((project) => project.documents.get(path)?.canNeverFail);
  if (!canNeverFail) return null;
  return (
    <span className="tag" data-tone="caution" title="Every result passes. Open it, and choose under “Passes when”.">
      can never fail
    </span>
  );
}

/** Says why a file shows its generated SQL. */
export function HandEditedBanner({
  text,
  language,
}: {
  readonly text: string;
  readonly language: Language;
}): ReactNode {
  const { kind } = useMemo(() => readExpectation(text, language), [text, language]);
  if (kind !== "hand-edited") return null;
  return (
    <Notice tone="caution" banner>
      {HAND_EDITED}
    </Notice>
  );
}
