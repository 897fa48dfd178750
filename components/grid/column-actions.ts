import type { LucideIcon } from "lucide-react";
import { createContext } from "react";

export interface ColumnAction {
  readonly label: string;
  readonly icon: LucideIcon;
  onPick(column: string): void;
}

/** What the place where a grid is shown adds to each column's menu. */
export const ColumnActions = createContext<readonly ColumnAction[]>([]);
