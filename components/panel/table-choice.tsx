import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { TableAddress } from "@/server/results/find";
import { api } from "../api";
import { IMMUTABLE } from "../grid/table-data";
import { Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { NamePicker } from "../ui/name-picker";
import { Empty } from "../ui/notice";
import type { Outlet } from "./outlets";

/** An outlet's label and a table's name. Where one is missing or no longer there, the first counts. */
export interface Choice {
  readonly outlet?: string;
  readonly table?: string;
}

export interface Chosen {
  readonly outlet: Outlet;
  readonly address: TableAddress;
  /** The controls that change the choice. */
  readonly pickers: ReactNode;
}

interface TableChoiceProps {
  outlets: readonly [Outlet, ...Outlet[]];
  choice: Choice;
  onChoice(choice: Choice): void;
  children(chosen: Chosen): ReactNode;
}

/** Settles which table of which output is shown. */
export function TableChoice({ outlets, choice, onChoice, children }: TableChoiceProps): ReactNode {
  const outlet = outlets.find(({ label }) => label === choice.outlet) ?? outlets[0];
  const { result, port } = outlet;
  const list = useQuery(
    api.results.tables.queryOptions({ result, port }, { ...IMMUTABLE, enabled: outlet.tables > 1 }),
  );

  const ports = outlets.length > 1 && (
    <Select
      aria-label="Output"
      className="max-w-40"
      value={outlet.label}
      onChange={(event) => onChoice({ ...choice, outlet: event.target.value })}
    >
      {outlets.map(({ label, rows }) => (
        <option key={label} value={label}>
          {label} ({rows.toLocaleString("en-US")})
        </option>
      ))}
    </Select>
  );
  if (outlet.tables === 0) return <Empty>{ports}This output holds no tables.</Empty>;
  if (outlet.tables === 1) return children({ outlet, address: { result, port }, pickers: ports });
  return (
    <Loaded query={list}>
      {(tables) => {
        const table = (tables.find(({ name }) => name === choice.table) ?? tables[0])?.name ?? "";
        const options = tables.map(({ name, rows }) => ({ name, note: count(rows, "row") }));
        const pickers = (
          <>
            {ports}
            <NamePicker
              label="Table"
              options={options}
              value={table}
              onPick={(name) => onChoice({ ...choice, table: name })}
            />
          </>
        );
        return children({ outlet, address: { result, port, table }, pickers });
      }}
    </Loaded>
  );
}
