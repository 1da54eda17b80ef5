import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderOpen, Sparkles, X, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { RecentProject } from "../../shared/api/backend.ts";
import { runCommand } from "../app/commands.ts";
import { backend } from "../backend/connection.ts";
import { ask } from "../backend/queries.ts";
import { openExample, openProject } from "../project/project-actions.ts";
import { IconButton } from "../ui/button.tsx";
import { Notice, Spinner } from "../ui/feedback.tsx";
import logo from "../ui/logo.svg?no-inline";
import { attempt } from "../ui/toasts.tsx";
import "./welcome.css";

export function Welcome(): ReactNode {
  const app = useQuery(ask("describeApp"));
  const opening = useMutation({ mutationFn: (open: () => Promise<void>) => open() });
  const recents = app.data?.recents ?? [];
  const start = (open: () => Promise<void>): void => {
    if (!opening.isPending) opening.mutate(open);
  };
  const forget = (root: string): void =>
    attempt(
      backend()
        .forgetRecent(root)
        .then(() => app.refetch()),
    );

  return (
    <main className="welcome grow scroll">
      <div className="welcome-column">
        <header className="stack tight">
          <img src={logo} alt="" width={48} height={48} />
          <h1>Selvedge</h1>
          <p className="muted">
            Write the data-quality checks of a Weaver project, and see what they find as you type.
          </p>
        </header>
        <div className="welcome-starts">
          <Start icon={FolderOpen} title="Open a folder" onClick={() => runCommand("open-project")}>
            Your own Weaver project. Opening it writes nothing and runs nothing.
          </Start>
          <Start icon={Sparkles} title="Try the example" onClick={() => start(openExample)}>
            A copy of a small parcel business, with samples and a few faults to find.
          </Start>
        </div>
        {opening.error && <Notice tone="bad">{opening.error.message}</Notice>}
        {recents.length > 0 && (
          <section className="stack tight">
            <h2 className="muted">Recent</h2>
            <ul className="recents">
              {recents.map((recent) => (
                <li key={recent.root} className="row">
                  <Recent recent={recent} onClick={() => start(() => openProject(recent.root))} />
                  <IconButton icon={X} label={`Forget ${recent.name}`} onPress={() => forget(recent.root)} />
                </li>
              ))}
            </ul>
          </section>
        )}
        <footer className="row muted">
          <span className="grow">{app.data && `Version ${app.data.version}`}</span>
          {opening.isPending && <Spinner>Opening…</Spinner>}
        </footer>
      </div>
    </main>
  );
}

interface StartProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly onClick: () => void;
  readonly children: ReactNode;
}

function Start({ icon: Icon, title, onClick, children }: StartProps): ReactNode {
  return (
    <button type="button" className="welcome-start stack tight" onClick={onClick}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted">{children}</span>
    </button>
  );
}

function Recent({ recent, onClick }: { readonly recent: RecentProject; readonly onClick: () => void }): ReactNode {
  return (
    <button type="button" className="recent row grow" onClick={onClick}>
      <strong className="truncate">{recent.name}</strong>
      <span className="grow truncate muted" title={recent.root}>
        {recent.root}
      </span>
      {!recent.exists && <span className="muted">Not found</span>}
    </button>
  );
}
