import { type ReactNode, useMemo } from "react";
import { count } from "@/core/words";
import { NamePicker } from "../ui/name-picker";
import type { ListedTable } from "./catalogue";

interface TablePickerProps {
  label: string;
  tables: readonly ListedTable[];
  /** Empty while none is picked. */
  value: string;
  onPick(table: string): void;
}

export function TablePicker({ tables, ...picker }: TablePickerProps): ReactNode {
  const options = useMemo(
    () => tables.map(({ table, joins }) => ({ name: table, note: count(joins, "join") })),
    [tables],
  );
  return <NamePicker {...picker} options={options} />;
}
