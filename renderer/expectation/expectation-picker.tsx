import { CircleAlert } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { Language } from "../../shared/document/kinds.ts";
import { OPERATORS, type Expectation } from "../../shared/expectation/expectation.ts";
import {
  expectationOf,
  readExpectation,
  takesExpectations,
  toEditorText,
  withExpectation,
} from "../../shared/expectation/read.ts";
import { KIND_LABELS, ONLY_SQL, OPERATOR_WORDS } from "../../shared/expectation/words.ts";
import type { Column } from "../../shared/preview/result.ts";
import { ChoiceField, TextField } from "../ui/fields.tsx";
import { Picker } from "../ui/picker.tsx";
import { useEntry, type Controls } from "./use-entry.ts";
import "./expectation.css";

const CHOICES = (["none", "rows", "value", "unset"] as const).map((value) => ({ value, label: KIND_LABELS[value] }));
const COMPARISONS = OPERATORS.map((id) => ({ id, label: OPERATOR_WORDS[id] }));

interface Props {
  readonly text: string;
  readonly language: Language;
  /** Those of the latest result. */
  readonly columns: readonly Column[];
  readonly onEdit: (change: (text: string) => string) => void;
}

/** What passing means for an Assumption. It holds no copy: it reads the editor's text and edits it. */
export function ExpectationPicker({ text, language, columns, onEdit }: Props): ReactNode {
  const expectation = useMemo(() => expectationOf(text, language), [text, language]);
  const limit = useMemo(() => limitOf(text, language), [text, language]);
  const write = (next: Expectation): void => onEdit((now) => withExpectation(toEditorText(now, language), next));
  const controls = useEntry(expectation, columns, write);
  const { entry, fault, change } = controls;
  return (
    <aside className="expectation scroll" aria-label="Expectation">
      <ChoiceField
        label="Passes when"
        look="radios"
        choices={limit === null ? CHOICES : CHOICES.slice(0, 1)}
        value={entry.kind}
        onChange={(kind) => change({ kind })}
        hint={limit}
      />
      {entry.kind === "rows" && <Bounds {...controls} />}
      {entry.kind === "value" && <Comparison {...controls} columns={columns} />}
      {entry.kind === "unset" && <p className="field-hint">It can never fail, whatever the query returns.</p>}
      {fault !== null && (
        <p className="field-error" role="alert">
          <CircleAlert />
          {fault}
        </p>
      )}
    </aside>
  );
}

/** Why only the first choice is on offer. */
function limitOf(text: string, language: Language): string | null {
  if (!takesExpectations(language)) return ONLY_SQL;
  return readExpectation(text, language).kind === "hand-edited"
    ? "To choose another, first take the generated SQL and its selvedge:expect line out of the file."
    : null;
}

function Bounds({ entry, change }: Controls): ReactNode {
  return (
    <div className="expectation-fields">
      <TextField label="At least" placeholder="No limit" value={entry.min} onChange={(min) => change({ min })} />
      <TextField label="At most" placeholder="No limit" value={entry.max} onChange={(max) => change({ max })} />
    </div>
  );
}

function Comparison({ entry, change, columns }: Controls & Pick<Props, "columns">): ReactNode {
  const field = { label: "Column", hideLabel: true, placeholder: "Column" };
  const names = new Map(columns.filter(({ name }) => name !== "").map(({ name, type }) => [name, type]));
  return (
    <div className="expectation-fields comparing">
      {names.size > 0 ? (
        <Picker
          {...field}
          options={Array.from(names, ([name, type]) => ({ id: name, label: name, detail: type }))}
          value={entry.column || null}
          onChange={(column) => change({ column })}
        />
      ) : (
        <TextField {...field} code value={entry.column} onChange={(column) => change({ column })} />
      )}
      <Picker
        label="Comparison"
        hideLabel
        placeholder="Comparison"
        options={COMPARISONS}
        value={entry.operator}
        onChange={(id) => change({ operator: OPERATORS.find((each) => each === id) ?? entry.operator })}
      />
      <TextField
        label="Value"
        hideLabel
        code
        placeholder={entry.value === "" && names.size > 0 ? "empty" : "Value"}
        value={entry.value ?? ""}
        onChange={(value) => change({ value })}
      />
    </div>
  );
}
