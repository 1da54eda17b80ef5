import { useEffect, useState } from "react";
import { formatExpectation, type Expectation } from "../../shared/expectation/expectation.ts";
import type { Column } from "../../shared/preview/result.ts";
import { Refusal } from "../../shared/refusal.ts";
import { setObjection } from "../documents/documents-store.ts";
import { entryOf, readEntry, type Entry } from "./entry.ts";

export interface Controls {
  readonly entry: Entry;
  /** Why the entry has not reached the text. It holds back a save. */
  readonly fault: string | null;
  readonly change: (part: Partial<Entry>) => void;
}

interface Entered extends Omit<Controls, "change"> {
  /** What the text said once this was entered. When it says anything else, Undo or the disk has changed it. */
  readonly inText: string;
}

/** Passes on each change that makes an expectation. One that does not stays in the controls, with the reason. */
export function useEntry(
  expectation: Expectation,
  columns: readonly Column[],
  onChange: (expectation: Expectation) => void,
): Controls {
  const [entered, setEntered] = useState<Entered | null>(null);
  const inText = formatExpectation(expectation);
  const { entry, fault } = entered?.inText === inText ? entered : { entry: entryOf(expectation), fault: null };
  // Forgotten, or Redo would bring back a fault along with the text.
  if (entered && entered.inText !== inText) setEntered(null);

  useEffect(() => {
    setObjection("expectation", fault);
    return () => setObjection("expectation", null);
  }, [fault]);

  const change = (part: Partial<Entry>): void => {
    const next = { ...entry, column: entry.column || (columns[0]?.name ?? ""), ...part };
    const read = readEntry(next, columns);
    if (read instanceof Refusal) return setEntered({ entry: next, fault: read.message, inText });
    onChange(read);
    return setEntered({ entry: next, fault: null, inText: formatExpectation(read) });
  };
  return { entry, fault, change };
}
