import type { ReactNode } from "react";
import type { Tone } from "./feedback.tsx";
import "./bar-chart.css";

export interface Bar {
  /** All that the bar shows, in words. */
  readonly text: string;
  /** From the bottom up. A part of size 0 is drawn as a stub, so that a run with nothing to count still shows. */
  readonly parts: readonly { readonly tone: Tone; readonly size: number }[];
}

interface Props {
  readonly label: string;
  readonly bars: readonly Bar[];
  /** Under the first bar, and under the last. */
  readonly ends: readonly [string, string];
}

/** Stacked bars over time. Tones differ in pattern as well as colour. */
export function BarChart({ label, bars, ends }: Props): ReactNode {
  const tallest = Math.max(1, ...bars.map(({ parts }) => parts.reduce((sum, { size }) => sum + size, 0)));
  return (
    <figure className="bar-chart">
      <figcaption className="muted">{label}</figcaption>
      <div className="bars" role="img" aria-label={bars.map(({ text }) => text).join("; ")}>
        {bars.map(({ text, parts }, index) => (
          <span key={index} title={text}>
            {parts.map(({ tone, size }) => (
              <span key={tone} data-tone={tone} style={{ height: `${(size / tallest) * 100}%` }} />
            ))}
          </span>
        ))}
      </div>
      <div className="bar-ends muted">
        <span>{ends[0]}</span>
        {ends[1] !== ends[0] && <span>{ends[1]}</span>}
      </div>
    </figure>
  );
}
