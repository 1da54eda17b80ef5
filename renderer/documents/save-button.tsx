import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { runCommand } from "../app/commands.ts";
import { Button } from "../ui/button.tsx";
import { withModifier } from "../ui/keys.ts";

export function SaveButton({ isDirty }: { readonly isDirty: boolean }): ReactNode {
  return isDirty ? (
    <Button variant="primary" onPress={() => runCommand("save")}>
      Save <kbd aria-hidden>{withModifier("S")}</kbd>
    </Button>
  ) : (
    <span className="saved-note row muted">
      <Check /> Saved
    </span>
  );
}
