import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api";
import { differences } from "../evidence/differences";
import { CellValue } from "../grid/cell-value";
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
      paint={port === CHANGES ? paintChange : undefined}
      explain={cell && ((open) => <cell.component {...{ projectId, identity, result }} {...open} />)}
    />
  );
}

const SIDES = new Map([
  ["before", { other: "after", mark: "bg-bad-soft text-bad" }],
  ["after", { other: "before", mark: "bg-good-soft text-good" }],
]);

/** Marks what a change took out in red, and what it put in in green. */
function paintChange(...[column, value, beside]: Parameters<CellPainter>): ReactNode {
  const side = SIDES.get(column);
  const other = side && beside(side.other);
  if (!side || !value || other === undefined) return undefined;
  if (!other)
    return (
      <mark className={`rounded-xs ${side.mark}`}>
        <CellValue value={value} />
      </mark>
    );
  let end = 0;
  return differences(value, other)[0].map(({ text, differs }) => {
    end += text.length;
    const line = text.replace(/\r\n?|\n/g, "↵");
    return differs ? (
      <mark key={end} className={`whitespace-pre rounded-xs ${side.mark}`}>
        {line.trim() ? line : "·".repeat(line.length)}
      </mark>
    ) : (
      <span key={end} className="whitespace-pre">
        {line}
      </span>
    );
  });
}
