import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { Input } from "../ui/input";

interface OwnValueProps {
  initial?: string;
  /** The words on the button. */
  action?: string;
  busy?: boolean;
  onChoose(value: string): void;
  /** Further buttons. */
  children?: ReactNode;
}

/** Takes a value that no source offers. */
export function OwnValue({ initial = "", action = "Use it", busy, onChoose, children }: OwnValueProps): ReactNode {
  const [value, setValue] = useState(initial);
  return (
    <form
      className="flex gap-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        onChoose(value);
      }}
    >
      <Input
        aria-label="Another value"
        placeholder="Another value"
        className="flex-1"
        value={value}
        onChange={({ target }) => setValue(target.value)}
      />
      <Button type="submit" disabled={busy || value === ""}>
        {action}
      </Button>
      {children}
    </form>
  );
}
