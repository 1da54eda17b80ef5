import { Bug } from "lucide-react";
import type { ReactNode } from "react";
import type { FallbackProps } from "react-error-boundary";
import { messageOf } from "../../shared/refusal.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";

/** Stands in for a part of the window that threw while drawing. Buffers live outside React, so no edit is lost. */
export function CrashScreen({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <div className="pane">
      <EmptyState
        icon={Bug}
        tone="bad"
        title="Selvedge could not draw this"
        actions={<Button onPress={() => resetErrorBoundary()}>Try again</Button>}
      >
        {`${messageOf(error)}\nThis is a bug in Selvedge. Your unsaved edits are safe.`}
      </EmptyState>
    </div>
  );
}
