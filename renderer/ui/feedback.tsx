import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import "./feedback.css";

export type Tone = "neutral" | "good" | "caution" | "bad";

const TONE_ICONS: Readonly<Record<Tone, LucideIcon>> = {
  neutral: Info,
  good: CircleCheck,
  caution: TriangleAlert,
  bad: CircleAlert,
};

interface NoticeProps {
  readonly tone: Tone;
  /** Runs edge to edge, as a strip of the window. */
  readonly banner?: boolean;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Notice({ tone, banner, actions, children }: NoticeProps): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={banner ? "notice banner" : "notice"} data-tone={tone} role={tone === "bad" ? "alert" : "note"}>
      <Icon className="toned" />
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly tone?: Tone;
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** Fills a pane that has nothing else to show, and says what to do next. */
export function EmptyState({ icon: Icon, tone = "neutral", title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state grow scroll" data-tone={tone}>
      <span className="empty-state-icon toned">
        <Icon />
      </span>
      <p className="empty-state-title">{title}</p>
      {children && <p className="empty-state-text muted">{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** Appears only after a moment, so that quick work does not flicker. */
export function Spinner({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <span className="spinner row muted">
      <LoaderCircle />
      {children}
    </span>
  );
}

export function Loading({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="empty-state grow">
      <Spinner>{children}</Spinner>
    </div>
  );
}
