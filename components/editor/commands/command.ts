import type { LucideIcon } from "lucide-react";
import type { Session } from "../session";

export interface Command {
  readonly title: string;
  readonly icon: LucideIcon;
  /** The first is the one that menus show. `Mod` is Ctrl, or ⌘ on a Mac. */
  readonly keys?: readonly string[];
  /** Whether its keys also work while a field has the focus. */
  readonly inFields?: boolean;
  /** What the command would do now. Nothing if it does not apply. */
  action(session: Session): (() => unknown) | undefined | false;
}
