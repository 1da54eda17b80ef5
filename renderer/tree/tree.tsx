import { useVirtualizer } from "@tanstack/react-virtual";
import { CloudDownload, Plus } from "lucide-react";
import { useEffect, useEffectEvent, useId, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { Popover } from "react-aria-components";
import { showDialog, showOverlay } from "../app/dialog-store.ts";
import { useProject } from "../project/project-store.ts";
import { MenuList, type MenuEntry } from "../ui/menu.tsx";
import { actionsFor, openMember } from "./member-actions.ts";
import { RowContent } from "./row-content.tsx";
import type { Row } from "./rows.ts";

const ROW_HEIGHT = 26;

interface Props {
  readonly rows: readonly Row[];
  readonly selected: string | null;
  readonly onToggle: (key: string, open: boolean) => void;
}

function menuFor(row: Row): MenuEntry[] {
  if (row.level === 3) return actionsFor(row.member);
  const itemId = row.item.id;
  const pull = (): void => showOverlay({ kind: "pull", of: { kind: "item", itemId } });
  return [
    { label: "New assumption…", icon: Plus, run: () => showDialog({ kind: "wizard", itemId }) },
    ...(row.item.type === "SemanticModel"
      ? []
      : [{ label: "Pull samples from Fabric…", icon: CloudDownload, run: pull }]),
  ];
}

/** Rows come and go as it scrolls, so the tree itself holds the focus and names its current row. */
export function Tree({ rows, selected, onToggle }: Props): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const menuAnchor = useRef<HTMLElement>(null);
  const [currentKey, setCurrentKey] = useState(selected);
  const [menu, setMenu] = useState<readonly MenuEntry[]>([]);
  const current = useMemo(
    () =>
      Math.max(
        0,
        rows.findIndex((row) => row.key === currentKey),
      ),
    [rows, currentKey],
  );
  const problems = useProject((project) => project.problems);
  const brokenPaths = useMemo(
    () => new Set(problems.filter(({ severity }) => severity === "error").map(({ path }) => path)),
    [problems],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    paddingEnd: 8,
  });

  const moveTo = (index: number): void => {
    const row = rows[index];
    if (!row) return;
    setCurrentKey(row.key);
    virtualizer.scrollToIndex(index);
  };
  const follow = useEffectEvent((key: string | null) => moveTo(rows.findIndex((row) => row.key === key)));
  useEffect(() => follow(selected), [selected]);

  const activate = (row: Row): void => (row.level === 3 ? openMember(row.member) : onToggle(row.key, !row.expanded));
  const rowIndexAt = (target: EventTarget): number =>
    target instanceof Element ? Number(target.closest("[data-index]")?.getAttribute("data-index") ?? -1) : -1;

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[current];
    if (!row) return;
    const isOpen = row.level !== 3 && row.expanded;
    const parent = (): number => rows.findLastIndex((other, index) => index < current && other.level < row.level);
    const keys: Record<string, (() => void) | undefined> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (row.level === 3 || isOpen ? moveTo(current + 1) : onToggle(row.key, true)),
      ArrowLeft: () => (isOpen ? onToggle(row.key, false) : moveTo(parent())),
      Enter: () => activate(row),
      " ": () => activate(row),
    };
    const action = keys[event.key] ?? menuFor(row).find((entry) => entry.keys === event.key)?.run;
    if (!action) return;
    event.preventDefault();
    action();
  };

  return (
    <>
      <div
        ref={scroller}
        className="tree grow scroll"
        role="tree"
        aria-label="Items"
        aria-activedescendant={`${id}-${current}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={({ target }) => {
          const row = rows[rowIndexAt(target)];
          if (!row) return;
          setCurrentKey(row.key);
          activate(row);
        }}
        onContextMenu={(event) => {
          event.preventDefault();
          // The keyboard's menu key aims at the tree itself.
          const index = event.target === event.currentTarget ? current : rowIndexAt(event.target);
          const row = rows[index];
          if (!row) return;
          setCurrentKey(row.key);
          menuAnchor.current = document.getElementById(`${id}-${index}`);
          setMenu(menuFor(row));
        }}
      >
        <div style={{ position: "relative", height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <div
                  key={row.key}
                  id={`${id}-${index}`}
                  className="tree-row"
                  role="treeitem"
                  aria-level={row.level}
                  aria-expanded={row.level === 3 ? undefined : row.expanded}
                  aria-selected={row.key === selected}
                  data-index={index}
                  data-current={index === current || undefined}
                  style={{ top: start, height: ROW_HEIGHT }}
                >
                  <RowContent row={row} isBroken={brokenPaths.has(row.key)} />
                </div>
              )
            );
          })}
        </div>
      </div>
      <Popover
        className="popover"
        triggerRef={menuAnchor}
        placement="bottom start"
        offset={2}
        crossOffset={32}
        isOpen={menu.length > 0}
        onOpenChange={() => setMenu([])}
      >
        <MenuList label="Actions" groups={[menu]} onClose={() => setMenu([])} />
      </Popover>
    </>
  );
}
