import type { ReactNode } from "react";
import { Mark, type Look } from "./mark.tsx";
import { VirtualList } from "./virtual-list.tsx";
import "./master-detail.css";

interface Props<Entry> {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly describe: (entry: Entry) => { readonly name: string; readonly look: Look };
  readonly chosen: Entry | undefined;
  readonly onChoose: (entry: Entry) => void;
  /** What is shown of the chosen entry. */
  readonly children: ReactNode;
}

/** A list of things with a state each, beside the chosen one's detail. */
export function MasterDetail<Entry>({ label, entries, describe, chosen, onChoose, children }: Props<Entry>): ReactNode {
  return (
    <div className="master-detail grow">
      <div className="pane">
        <VirtualList label={label} entries={entries} rowHeight={50}>
          {(entry) => {
            const { name, look } = describe(entry);
            return (
              <button
                type="button"
                className="list-row"
                aria-current={entry === chosen}
                onClick={() => onChoose(entry)}
              >
                <Mark look={look} />
                <span className="grow">
                  <span className="list-row-text truncate">{name}</span>
                  <span className="list-row-note truncate">{look.text}</span>
                </span>
              </button>
            );
          }}
        </VirtualList>
      </div>
      {children}
    </div>
  );
}
