import { useQuery } from "@tanstack/react-query";
import { ArrowLeftRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { CataloguePath } from "@/server/catalogue/paths";
import { api } from "../api";
import { Chain, Outcome } from "../node-views/paths/paths";
import { IconButton } from "../ui/button";
import { Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card, Page } from "../ui/page";
import { Tick } from "../ui/tick";
import { AddToCanvas } from "./add-to-canvas";
import type { ListedTable } from "./catalogue";
import { usePlace } from "./place";
import { TablePicker } from "./table-picker";
import { UNTIL_CHANGED } from "./use-status";

/** The ways from one table to another. */
export function Paths({ tables }: { tables: readonly ListedTable[] }): ReactNode {
  const [{ source, from, to }, go] = usePlace();
  const [mostJoins, setMostJoins] = useState(4);
  const [overlaps, setOverlaps] = useState(false);
  const enabled = from !== "" && to !== "" && from !== to;
  const query = useQuery(
    api.catalogue.paths.queryOptions(
      { source, from, to, mostJoins, follow: overlaps ? "all" : "foreign-keys" },
      { ...UNTIL_CHANGED, enabled, trpc: { abortOnUnmount: true } },
    ),
  );
  return (
    <Page title="Paths between two tables" lead="The surest and shortest come first. An arrow points at a key.">
      <div className="flex flex-wrap items-center gap-2">
        <TablePicker label="First table" tables={tables} value={from} onPick={(table) => go({ from: table })} />
        <IconButton label="Swap the tables" icon={ArrowLeftRight} onClick={() => go({ from: to, to: from })} />
        <TablePicker label="Second table" tables={tables} value={to} onPick={(table) => go({ to: table })} />
        <Select aria-label="Length" value={mostJoins} onChange={({ target }) => setMostJoins(Number(target.value))}>
          {[1, 2, 3, 4, 5, 6].map((most) => (
            <option key={most} value={most}>
              Up to {count(most, "join")}
            </option>
          ))}
        </Select>
        <Tick checked={overlaps} onChange={setOverlaps}>
          Follow overlaps too
        </Tick>
      </div>
      {enabled ? (
        <Loaded query={query}>
          {({ paths, more }) => (
            <>
              {paths.length === 0 && (
                <Empty>No path of up to {count(mostJoins, "join")} leads from one to the other.</Empty>
              )}
              {paths.map((path, place) => (
                <PathCard key={path.route} place={place} {...path} />
              ))}
              {more && <p className="text-muted text-xs">These are the best {paths.length}. There may be others.</p>}
            </>
          )}
        </Loaded>
      ) : (
        <Empty>Choose two different tables.</Empty>
      )}
    </Page>
  );
}

function PathCard({ place, ...path }: CataloguePath & { place: number }): ReactNode {
  const { tables, joins } = path;
  return (
    <Card
      title={`Path ${place + 1}: ${count(joins.length, "join")}`}
      actions={<AddToCanvas tables={tables} joins={joins} />}
      flush
    >
      <div className="flex items-start gap-3 p-4 *:flex-wrap *:gap-y-3">
        <Outcome {...path} />
        <Chain {...path} isChosen />
      </div>
    </Card>
  );
}
