import type { ComponentProps, ReactNode } from "react";
import { Button } from "../ui/button";
import { Key } from "../ui/hint";

/** A button that any of `keys` presses too. It shows the first. */
export function KeyButton({ keys, children, ...props }: ComponentProps<typeof Button> & { keys: string }): ReactNode {
  return (
    <Button aria-keyshortcuts={keys} {...props}>
      {children}
      <span aria-hidden>
        <Key>{keys.split(" ")[0]}</Key>
      </span>
    </Button>
  );
}
