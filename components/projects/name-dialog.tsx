import { type ReactNode, useState } from "react";
import { FormDialog } from "../ui/form-dialog";
import { Input } from "../ui/input";
import { Labelled } from "../ui/page";

interface NameDialogProps {
  title: string;
  action: string;
  initial?: string;
  isBusy: boolean;
  onName(name: string): void;
  onClose(): void;
}

export function NameDialog({ initial = "", isBusy, onName, ...dialog }: NameDialogProps): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <FormDialog
      {...dialog}
      mutation={{ isPending: isBusy, error: null }}
      onSubmit={() => onName(name.trim() || initial || "Untitled")}
    >
      <Labelled label="Name">
        <Input
          value={name}
          maxLength={200}
          placeholder={initial || "Untitled"}
          onChange={({ target }) => setName(target.value)}
        />
      </Labelled>
    </FormDialog>
  );
}
