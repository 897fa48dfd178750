import type { LucideIcon } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { chosenFiles } from "../editor/dropped-files";
import type { Incoming } from "../editor/uploader";
import { Button } from "../ui/button";

interface Props {
  label: string;
  icon: LucideIcon;
  many?: boolean;
  folder?: boolean;
  onChoose(files: Incoming[]): unknown;
}

/** Opens the browser's own file chooser. */
export function FileButton({ label, icon, many, folder, onChoose }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={icon} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={many}
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          if (target.files?.length) onChoose(chosenFiles(target.files));
          target.value = "";
        }}
      />
    </>
  );
}
