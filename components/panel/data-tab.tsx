import { useQuery } from "@tanstack/react-query";
import { TextCursorInput } from "lucide-react";
import type { ReactNode } from "react";
import type { PipelineNode } from "@/core/pipeline";
import { api } from "../api";
import { ChangedValue } from "../evidence/changed-cell";
import { ColumnActions } from "../grid/column-actions";
import type { CellPainter } from "../grid/grid-row";
import { TableBrowser } from "../grid/table-browser";
import { IMMUTABLE } from "../grid/table-data";
import { NODE_VIEWS } from "../node-views/registry";
import type { Chosen } from "./table-choice";

export const CHANGES = "changes";

interface DataTabProps extends Chosen {
  projectId: string;
  onFollow?(port: string, node: PipelineNode): void;
}

/** One table. Its cells are explained by the node that made it, which for a sink is the node before. */
export function DataTab({ projectId, outlet, address, pickers, onFollow }: DataTabProps): ReactNode {
  const { result, port, identity } = outlet;
  const { data: made } = useQuery(api.results.get.queryOptions({ result }, IMMUTABLE));
  const view = NODE_VIEWS[made?.type ?? ""]?.cell;
  const cell = view?.port === port && address.table === undefined ? view : undefined;
  const transform = (column: string): void =>
    onFollow?.(port, { id: "transform", type: "transform-by-example", config: { column, into: `new ${column}` } });
  const actions =
    onFollow && outlet.tables === 1
      ? [{ label: "Transform by example", icon: TextCursorInput, onPick: transform }]
      : [];
  return (
    <ColumnActions value={actions}>
      <TableBrowser
        address={address}
        leading={pickers}
        hint={cell?.hint}
        paint={port === CHANGES || port === "suggestions" ? paintChange : undefined}
        explain={cell && ((open) => <cell.component {...{ projectId, identity, result }} {...open} />)}
      />
    </ColumnActions>
  );
}

function paintChange(...[column, value, beside]: Parameters<CellPainter>): ReactNode {
  if (column !== "before" && column !== "after") return undefined;
  const other = beside(column === "before" ? "after" : "before");
  return other === undefined ? undefined : <ChangedValue side={column} value={value} other={other} />;
}
