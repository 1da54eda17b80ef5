import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./feedback.tsx";

/** How a state is shown. Each has a shape of its own, so that colour is never the only sign. */
export interface Look {
  readonly icon: LucideIcon;
  readonly tone: Tone;
  readonly text: string;
}

/** A state as its icon alone, named for a screen reader and a pointer. */
export function Mark({ look: { icon: Icon, tone, text } }: { readonly look: Look }): ReactNode {
  return (
    <Icon className="toned" data-tone={tone} aria-label={text}>
      <title>{text}</title>
    </Icon>
  );
}

/** A state as its icon and its words. */
export function State({ look: { icon: Icon, tone, text } }: { readonly look: Look }): ReactNode {
  return (
    <span className="state row" data-tone={tone}>
      <Icon className="toned" />
      {text}
    </span>
  );
}
