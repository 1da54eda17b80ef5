import { Dices, Pencil, Play } from "lucide-react";
import type { ReactNode } from "react";
import type { TableOverview } from "../../shared/api/tables.ts";
import type { DataSource } from "../../shared/preview/result.ts";
import { showOverlay } from "../app/dialog-store.ts";
import { Button } from "../ui/button.tsx";
import { lastPart } from "../ui/words.ts";
import { ChooseFile } from "./sample-drop.tsx";

function originText({ origin, generated, files }: DataSource, { sampleFile, target }: TableOverview): string {
  const from = files.length > 0 ? ` from ${files.map(lastPart).join(", ")}` : "";
  const text = {
    sample: `Read from ${sampleFile}`,
    derived: `Derived by its own SQL${from}`,
    python: "Kept from a run on the local Spark",
    shortcut: `The rows of ${target?.name}`,
  }[origin];
  return generated ? `Generated data · ${text}` : text;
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
      <ChooseFile relationId={relationId} quiet />
    </div>
  );
}
