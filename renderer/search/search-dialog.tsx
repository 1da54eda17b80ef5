import { Plus } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";
import { runCommand } from "../app/commands.ts";
import { closeDialog } from "../app/dialog-store.ts";
import { goToFile } from "../documents/file-actions.ts";
import { useProject } from "../project/project-store.ts";
import { openMember } from "../tree/member-actions.ts";
import { branchesOf, isDocument, tabKey } from "../tree/rows.ts";
import { KIND_ICONS } from "../ui/icons.ts";
import { SearchableList, type Option } from "../ui/picker.tsx";
import { attempt } from "../ui/toasts.tsx";
import "./search.css";

const NEW_ASSUMPTION: Option = { id: "new-assumption", label: "New assumption", icon: <Plus /> };

/** Goes to anything in the tree by its name. */
export function SearchDialog(): ReactNode {
  const project = useProject((state) => state);
  const members = useMemo(
    () => branchesOf(project).flatMap(({ groups }) => groups.flatMap((group) => group.members)),
    [project],
  );
  const options = useMemo(() => {
    const found = members.map((member): Option => {
      const Icon = KIND_ICONS[member.kind];
      const note = isDocument(member) && member.canNeverFail ? " · can never fail" : "";
      return {
        id: tabKey(member),
        label: member.name,
        detail: `${member.kind} in ${member.itemId}${note}`,
        icon: <Icon />,
      };
    });
    return [NEW_ASSUMPTION, ...found];
  }, [members]);

  const choose = (id: string): void => {
    closeDialog();
    const member = members.find((candidate) => tabKey(candidate) === id);
    if (!member) runCommand("new-assumption");
    else if (isDocument(member)) attempt(goToFile(member.path));
    else openMember(member);
  };

  return (
    <ModalOverlay className="backdrop search-backdrop" isOpen isDismissable onOpenChange={closeDialog}>
      <Modal className="modal search-modal">
        <Dialog className="dialog" aria-label="Search">
          <SearchableList label="Go to an Assumption, Test or table" options={options} onAction={choose} />
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
