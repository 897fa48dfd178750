import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { copyText } from "../clipboard";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Input } from "./input";
import { Notice } from "./notice";

interface Props {
  title: string;
  token: string;
  onClose(): void;
  /** How it is used. */
  children: ReactNode;
}

export function TokenShownOnce({ title, token, onClose, children }: Props): ReactNode {
  async function copy(): Promise<void> {
    if (await copyText(token)) toast.success("Copied the token.");
  }
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={done}>
      <div className="wrap-anywhere flex flex-col gap-3">
        <Notice tone="warn">Copy it now. It is not kept, so it cannot be shown again.</Notice>
        <div className="flex gap-2">
          <Input
            readOnly
            aria-label="Token"
            className="flex-1 font-mono text-xs"
            value={token}
            onFocus={({ target }) => target.select()}
          />
          <Button icon={Copy} onClick={copy}>
            Copy
          </Button>
        </div>
        {children}
      </div>
    </Dialog>
  );
}
