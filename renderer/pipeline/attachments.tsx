import { useQuery } from "@tanstack/react-query";
import { Shield, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../backend/connection.ts";
import { ask } from "../backend/queries.ts";
import { openFile } from "../documents/file-actions.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Notice } from "../ui/feedback.tsx";
import { attempt } from "../ui/toasts.tsx";
import { POLICY_NAMES } from "./looks.ts";

/** Where an Assumption is attached, and whether gates run it at all. */
export function Attachments({ id }: { readonly id: string }): ReactNode {
  const pipelines = useQuery(ask("listPipelines")).data;
  const isActive = !useQuery(ask("listDeactivated")).data?.includes(id);
  if (!pipelines) return null;
  const places = pipelines.flatMap(({ name, path, attachments }) =>
    attachments.filter(({ assumption }) => assumption === id).map((gate) => ({ name, path, ...gate })),
  );
  const toggle = (
    <Button onPress={() => attempt(backend().setActive(id, !isActive))}>{isActive ? "Deactivate" : "Activate"}</Button>
  );
  return (
    <>
      <Notice tone={isActive ? "neutral" : "caution"} banner actions={toggle}>
        {isActive
          ? "Deactivating it makes every gate pass over it, with a warning. Weaver's own Test still runs it."
          : "It is deactivated, so no gate checks it. Weaver's own Test still runs it."}
      </Notice>
      {places.length === 0 ? (
        <EmptyState icon={Shield} title="It gates nothing">
          Attach it to a step of a pipeline, and it can warn, pause or stop that run.
        </EmptyState>
      ) : (
        <ul className="grow scroll" aria-label="Attachments">
          {places.map(({ name, path, step, timing, policy }, index) => (
            <li key={index}>
              <button type="button" className="list-row" onClick={() => attempt(openFile(path))}>
                <Workflow />
                <span className="grow">{`${name}, ${timing} the step ${step}`}</span>
                <span className="muted">{POLICY_NAMES[policy]}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
