import { type ReactNode, useId } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./notice";

interface FormDialogProps {
  title: string;
  /** What the main button says. */
  action: string;
  danger?: boolean;
  /** While it is pending the form cannot be sent again, and its failure shows in the dialog. */
  mutation?: { isPending: boolean; error: { message: string } | null };
  /** More buttons, before the usual two. */
  extra?: ReactNode;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** For the options of a mutation whose failure is shown in place, so that it needs no toast. */
export const SHOWN_IN_PLACE = { onError: (): void => undefined };

/** A dialog that asks for something, or for a confirmation. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, action, danger, mutation, extra, onSubmit, onClose, children } = props;
  const form = useId();
  const buttons = (
    <>
      {extra}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={form} variant={danger ? "danger" : "primary"} disabled={mutation?.isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={buttons}>
      <form
        id={form}
        className="wrap-anywhere flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        {mutation?.error && <Notice tone="bad">{mutation.error.message}</Notice>}
      </form>
    </Dialog>
  );
}
