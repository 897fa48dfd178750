import type { ReactNode } from "react";
import { tablePage, usePlace } from "./place";

export function TableLink({ table }: { table: string }): ReactNode {
  const [, go] = usePlace();
  return (
    <button
      type="button"
      className="wrap-anywhere text-left font-medium text-accent hover:underline"
      onClick={() => go(tablePage(table, { tab: "columns" }))}
    >
      {table}
    </button>
  );
}
