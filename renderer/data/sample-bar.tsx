import { ChevronDown, CloudDownload, Dices, FolderGit2, Pencil, Play, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { TableOverview } from "../../shared/api/tables.ts";
import type { DataSource } from "../../shared/preview/result.ts";
import { showOverlay } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { dataChanged } from "../project/data-changed.ts";
import { Button } from "../ui/button.tsx";
import { Menu, type MenuEntry } from "../ui/menu.tsx";
import { attempt, showToast } from "../ui/toasts.tsx";
import { lastPart } from "../ui/words.ts";
import { ChooseFile } from "./sample-drop.tsx";

function originText({ origin, generated, files }: DataSource, { sampleFile, target }: TableOverview): string {
  const from = files.length > 0 ? ` from ${files.map(lastPart).join(", ")}` : "";
  const text = {
    sample: `Read from ${sampleFile}`,
    derived: `Derived by its own SQL${from}`,
    pulled: "Pulled from Fabric, and kept outside the repository",
    python: "Kept from a run on the local Spark",
    shortcut: `The rows of ${target?.name}`,
  }[origin];
  return generated ? `Generated data · ${text}` : text;
}

function fabricActions({ relationId, hasPulledSample }: TableOverview): MenuEntry[] {
  const pull = (): void => showOverlay({ kind: "pull", of: { kind: "relations", relationIds: [relationId] } });
  const keep = async (): Promise<void> =>
    showToast({ tone: "good", message: `Added ${await backend().keepPulledSample(relationId)}.` });
  const discard = (): void => attempt(backend().discardPulledSample(relationId).then(dataChanged));
  const whenPulled = [
    { label: "Add the pulled rows to the repository", icon: FolderGit2, run: () => attempt(keep()) },
    { label: "Discard the pulled rows", icon: Trash2, run: discard },
  ];
  return [{ label: "Pull a sample…", icon: CloudDownload, run: pull }, ...(hasPulledSample ? whenPulled : [])];
}

interface Props {
  readonly table: TableOverview;
  readonly source: DataSource;
}

/** Where a table's rows come from, and the ways to give it others. */
export function SampleBar({ table, source }: Props): ReactNode {
  const { relationId, canRunLocally, sampleFile } = table;
  const origin = originText(source, table);
  return (
    <div className="sample-bar row">
      <span className="grow truncate muted" title={origin}>
        {origin}
      </span>
      {canRunLocally && sampleFile === null && (
        <Button variant="quiet" icon={Play} onPress={() => showOverlay({ kind: "run", ids: [relationId] })}>
          Run locally
        </Button>
      )}
      <Button variant="quiet" icon={Pencil} onPress={() => showOverlay({ kind: "rows", relationId })}>
        Edit rows
      </Button>
      <Button variant="quiet" icon={Dices} onPress={() => showOverlay({ kind: "generate", relationId })}>
        Generate…
      </Button>
      <Menu label="Fabric" groups={[fabricActions(table)]}>
        <Button variant="quiet" icon={CloudDownload}>
          Fabric <ChevronDown />
        </Button>
      </Menu>
      <ChooseFile relationId={relationId} quiet />
    </div>
  );
}
