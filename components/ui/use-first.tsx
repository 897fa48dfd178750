import { type ReactNode, useState } from "react";
import { Button } from "./button";

/** The first items of a list that may be long, and a button for more if there are any. */
export function useFirst<Item>(items: readonly Item[], step: number): [readonly Item[], ReactNode] {
  const [most, setMost] = useState(step);
  const more = items.length > most && (
    <Button variant="quiet" className="self-start" onClick={() => setMost(most + step)}>
      Show more ({(items.length - most).toLocaleString("en-US")} left)
    </Button>
  );
  return [items.slice(0, most), more];
}
