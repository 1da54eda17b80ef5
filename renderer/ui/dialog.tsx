import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { IconButton } from "./button.tsx";

interface Props {
  readonly title: string;
  readonly size?: "small" | "medium" | "large";
  readonly onClose: () => void;
  /** What Enter and a `type="submit"` button do. */
  readonly onSubmit?: () => void;
  readonly actions: ReactNode;
  /** Replaces the padded, scrolling body with the children as they are. */
  readonly bare?: boolean;
  readonly children: ReactNode;
}

/** Open for as long as it is rendered. A click outside does not close it, since that would lose what was typed. */
export function Dialog({ title, size = "small", onClose, onSubmit, actions, bare, children }: Props): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen onOpenChange={onClose}>
      <Modal className={`modal ${size}`}>
        <AriaDialog className="dialog">
          <form
            className="pane"
            onSubmit={(event) => {
              event.preventDefault();
              // React would pass it on to the form of a dialog that this one is rendered in.
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <div className="dialog-head row">
              <Heading slot="title" className="grow truncate">
                {title}
              </Heading>
              <IconButton icon={X} label="Close" onPress={onClose} excludeFromTabOrder />
            </div>
            {bare ? children : <div className="dialog-body stack grow scroll">{children}</div>}
            <div className="dialog-foot row">{actions}</div>
          </form>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
