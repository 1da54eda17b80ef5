import { LayoutList, X } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../project/project-store.ts";
import { IconButton } from "../ui/button.tsx";
import { lastPart } from "../ui/words.ts";
import { showOverview, showTab, useDocuments } from "./documents-store.ts";
import { closeTab } from "./file-actions.ts";
import type { Tab } from "./tabs.ts";
import { UnsavedMark } from "./unsaved-mark.tsx";
import "./documents.css";

export function TabStrip(): ReactNode {
  const tabs = useDocuments((state) => state.tabs);
  const active = useDocuments((state) => state.active);
  return (
    <nav className="tab-strip" aria-label="Open tabs">
      <div className="tab">
        <button type="button" className="tab-name row" aria-current={active === null} onClick={showOverview}>
          <LayoutList />
          Overview
        </button>
      </div>
      {tabs.map((tab) => (
        <ClosableTab key={tab.key} tab={tab} isActive={tab.key === active} />
      ))}
    </nav>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ inline: "nearest", block: "nearest" });
}

function ClosableTab({ tab, isActive }: { readonly tab: Tab; readonly isActive: boolean }): ReactNode {
  const name = useProject((project) => project.documents.get(tab.key)?.name) ?? lastPart(tab.key);
  return (
    <div className="tab closable" ref={isActive ? scrollIntoView : undefined}>
      <button
        type="button"
        className="tab-name row"
        title={tab.key}
        aria-current={isActive}
        onClick={() => showTab(tab)}
        onAuxClick={({ button }) => button === 1 && closeTab(tab.key)}
      >
        <span className="truncate">{name}</span>
        <UnsavedMark path={tab.key} />
      </button>
      <IconButton icon={X} label={`Close ${name}`} onPress={() => closeTab(tab.key)} />
    </div>
  );
}
