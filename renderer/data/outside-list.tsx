import { useQuery } from "@tanstack/react-query";
import { Globe } from "lucide-react";
import type { ReactNode } from "react";
import { ask } from "../backend/queries.ts";
import { showTab } from "../documents/documents-store.ts";
import { EmptyState, Loading, Notice } from "../ui/feedback.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { lastPart } from "../ui/words.ts";

/** What the project reads and does not declare. */
export function OutsideList(): ReactNode {
  const { data: ids, error } = useQuery(ask("listOutsideNames"));
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!ids) return <Loading>Reading the project…</Loading>;
  if (ids.length === 0) {
    return (
      <EmptyState icon={Globe} title="No outside tables">
        A table that SQL reads by a three-part name will be listed here, so that you can give it a sample.
      </EmptyState>
    );
  }
  return (
    <VirtualList label="Outside tables" entries={ids} rowHeight={36}>
      {(id) => (
        <button type="button" className="list-row" onClick={() => showTab({ kind: "relation", key: id })}>
          <Globe />
          <span className="truncate">{lastPart(id)}</span>
        </button>
      )}
    </VirtualList>
  );
}
