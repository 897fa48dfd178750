import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "../api";
import { Select } from "../ui/input";
import type { ControlProps } from "./form-context";

/** A pipeline holds only a connection's name. The connections themselves belong to the workspace. */
export function ConnectionControl({ value = "", onChange, aria }: ControlProps<string>): ReactNode {
  const { data, error } = useQuery(api.connections.list.queryOptions());
  const names = data?.map(({ name }) => name) ?? [];
  return (
    <>
      <Select {...aria} value={value} onChange={(event) => onChange(event.target.value)}>
        {value === "" && <option value="">{data?.length === 0 ? "There are none yet" : "Choose…"}</option>}
        {value !== "" && !names.includes(value) && (
          <option value={value}>{data ? `${value} (not saved in this workspace)` : value}</option>
        )}
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
      {error && <p className="text-bad text-xs">{error.message}</p>}
      <Link href="/workspace" className="self-start text-accent text-xs underline">
        Add or change connections
      </Link>
    </>
  );
}
