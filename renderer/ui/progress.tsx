import { useLayoutEffect, useRef, type ReactNode } from "react";
import { Label, ProgressBar } from "react-aria-components";
import type { Progress } from "../../shared/api/progress.ts";
import { Button } from "./button.tsx";
import "./progress.css";

interface Props {
  readonly progress: Progress | null;
  /** Stands in until the first report. */
  readonly label: string;
  readonly onCancel?: () => void;
}

/** How far long work has got, and the way to stop it. */
export function ProgressLine({ progress, label, onCancel }: Props): ReactNode {
  const fraction = progress?.fraction ?? null;
  return (
    <div className="progress-line row">
      <ProgressBar className="progress grow" value={(fraction ?? 0) * 100} isIndeterminate={fraction === null}>
        {({ valueText }) => (
          <>
            <Label className="truncate">{progress?.label ?? label}</Label>
            <span className="muted">{valueText}</span>
            <span className="progress-track">
              <span style={fraction === null ? undefined : { width: `${fraction * 100}%` }} />
            </span>
          </>
        )}
      </ProgressBar>
      {onCancel && <Button onPress={onCancel}>Stop</Button>}
    </div>
  );
}

/** What a program printed. It follows the end, unless the user has scrolled away from it. */
export function Output({ text, label = "Output" }: { readonly text: string; readonly label?: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (text && isFollowing.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);
  return (
    <pre
      ref={box}
      className="output code scroll"
      role="log"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
        isFollowing.current = scrollTop + clientHeight >= scrollHeight - 4;
      }}
    >
      {text}
    </pre>
  );
}
