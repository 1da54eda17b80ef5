import { CircleCheck, History, Pin as PinIcon, ShieldOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Deployment, Pin } from "../../shared/api/pipelines.ts";
import { Comparison } from "../editor/code-view.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import type { Look } from "../ui/mark.tsx";
import { MasterDetail } from "../ui/master-detail.tsx";
import { lastPart } from "../ui/words.ts";
import { useAssumptions } from "./staleness.ts";

const LOOKS: Readonly<Record<Pin["state"], Look>> = {
  current: { icon: CircleCheck, tone: "good", text: "Up to date" },
  behind: { icon: History, tone: "caution", text: "Behind its file" },
  deleted: { icon: ShieldOff, tone: "caution", text: "No longer exists" },
  deactivated: { icon: ShieldOff, tone: "caution", text: "Deactivated" },
};

/** The text that the deployed version runs of each Assumption, against its file. */
export function Pins({ deployment }: { readonly deployment: Deployment | null }): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const assumptions = useAssumptions();
  const pins = deployment?.pins ?? [];
  const pin =
    pins.find(({ assumption }) => assumption === chosen) ?? pins.find(({ state }) => state === "behind") ?? pins[0];
  if (!pin) {
    return (
      <EmptyState icon={PinIcon} title="Nothing is pinned">
        Deploy pins the text of each attached Assumption. Editing one then changes no run until the next deploy.
      </EmptyState>
    );
  }
  const look = LOOKS[pin.state];
  return (
    <MasterDetail
      label="Pins"
      entries={pins}
      describe={({ assumption, state }) => ({ name: lastPart(assumption), look: LOOKS[state] })}
      chosen={pin}
      onChoose={({ assumption }) => setChosen(assumption)}
    >
      {pin.state === "behind" ? (
        <div className="pin-differences stack scroll">
          {pin.differences.map(({ path, pinned, current }) => (
            <Comparison
              key={path}
              left={{ label: `Pinned in version ${deployment?.version}`, text: pinned ?? "" }}
              right={{ label: `${lastPart(path)}, as saved`, text: current ?? "" }}
              language={assumptions.get(pin.assumption)?.language ?? null}
            />
          ))}
        </div>
      ) : (
        <EmptyState icon={look.icon} tone={look.tone} title={look.text}>
          {pin.state === "current"
            ? "Runs check the same text as its file holds."
            : "Every run warns that it was not checked. Clear the attachment in its step's gates."}
        </EmptyState>
      )}
    </MasterDetail>
  );
}
