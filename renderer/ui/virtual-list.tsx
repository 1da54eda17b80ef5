import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, type ReactNode } from "react";
import "./virtual-list.css";

interface Props<Entry> {
  readonly label: string;
  readonly entries: readonly Entry[];
  /** A first guess: each row is measured once it is drawn. */
  readonly rowHeight: number;
  readonly children: (entry: Entry) => ReactNode;
}

/** A scrolling list that draws only the rows in view. */
export function VirtualList<Entry>({ label, entries, rowHeight, children }: Props<Entry>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  return (
    <div ref={scroller} className="grow scroll">
      <ul aria-label={label} style={{ position: "relative", height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index];
          return (
            <li
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              style={{ position: "absolute", top: start, width: "100%" }}
            >
              {entry !== undefined && children(entry)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
