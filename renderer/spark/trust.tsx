import { ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { backend } from "../backend/connection.ts";
import { dataChanged } from "../project/data-changed.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { attempt } from "../ui/toasts.tsx";

export function setTrusted(isTrusted: boolean): void {
  attempt(backend().setTrusted(isTrusted).then(dataChanged));
}

/** `children` says what would run. */
export function TrustPrompt({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <EmptyState
      icon={ShieldQuestion}
      tone="caution"
      title="Do you trust this project?"
      actions={
        <Button variant="primary" onPress={() => setTrusted(true)}>
          Trust this project
        </Button>
      }
    >
      {children} It can do whatever you can on this machine, so trust only a project whose authors you know.
    </EmptyState>
  );
}
