import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";
import { ChangedValue } from "../evidence/changed-cell";
import type { CellPainter } from "../grid/grid-row";
import { TableBrowser } from "../grid/table-browser";
import { IMMUTABLE } from "../grid/table-data";
import { NODE_VIEWS } from "../node-views/registry";
import type { Chosen } from "./table-choice";

export const CHANGES = "changes";

/** One table. Its cells are explained by the node that made it, which for a sink is the node before. */
export function DataTab({ projectId, outlet, address, pickers }: Chosen & { projectId: string }): ReactNode {
  const { result, port, identity } = outlet;
  const { data: made } = useQuery(api.results.get.queryOptions({ result }, IMMUTABLE));
  const view = NODE_VIEWS[made?.type ?? ""]?.cell;
  const cell = view?.port === port && address.table === undefined ? view : undefined;
  return (
    <TableBrowser
      address={address}
      leading={pickers}
      hint={cell?.hint}
      paint={port === CHANGES || port === "suggestions" ? paintChange : undefined}
      explain={cell && ((open) => <cell.component {...{ projectId, identity, result }} {...open} />)}
    />
  );
}

function paintChange(...[column, value, beside]: Parameters<CellPainter>): ReactNode {
  if (column !== "before" && column !== "after") return undefined;
  const other = beside(column === "before" ? "after" : "before");
  return other === undefined ? undefined : <ChangedValue side={column} value={value} other={other} />;
}
