import { ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../backend/connection.ts";
import { dataChanged } from "../project/data-changed.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { attempt } from "../ui/toasts.tsx";

export function setTrusted(isTrusted: boolean, onDone?: () => void): void {
  attempt(
    backend()
      .setTrusted(isTrusted)
      .then(dataChanged)
      .then(() => onDone?.()),
  );
}

interface Props {
  readonly onTrusted?: () => void;
  /** Says what would run. */
  readonly children: ReactNode;
}

export function TrustPrompt({ onTrusted, children }: Props): ReactNode {
  return (
    <EmptyState
      icon={ShieldQuestion}
      tone="caution"
      title="Do you trust this project?"
      actions={
        <Button variant="primary" onPress={() => setTrusted(true, onTrusted)}>
          Trust this project
        </Button>
      }
    >
      {children} It can do whatever you can, so trust only a project whose authors you know.
    </EmptyState>
  );
}
