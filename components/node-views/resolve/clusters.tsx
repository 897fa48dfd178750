import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { api } from "../../api";
import { formatChance } from "../../evidence/waterfall";
import { IMMUTABLE } from "../../grid/table-data";
import { Button } from "../../ui/button";
import { SearchInput } from "../../ui/input";
import { Loaded } from "../../ui/loaded";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useSettled } from "../../ui/use-settled";
import type { TabProps } from "../view";
import { ClusterView, type Ticked } from "./cluster";

const PAGE = 100;
const TYPING_PAUSE_MS = 250;

/** The entities, weakest first, and the records and links of one of them. */
export function Clusters({ projectId, identity, result }: TabProps): ReactNode {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [picked, setPicked] = useState<string>();
  // Ticks outlast the entity in view, so that records of two entities can be compared or merged.
  const [ticks, setTicks] = useState<{ result: string; ticked: readonly Ticked[] }>();
  const search = useSettled(typed.trim(), TYPING_PAUSE_MS);
  const query = useQuery(
    api.inspect.entities.queryOptions({ result, search, limit }, { ...IMMUTABLE, placeholderData: keepPreviousData }),
  );
  const entity = picked ?? query.data?.[0]?.id;
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex w-64 max-w-1/4 shrink-0 flex-col border-r">
        <div className="flex h-9 shrink-0 items-center border-b px-2">
          <SearchInput
            label="Find an entity"
            className="flex-1"
            value={typed}
            onSearch={(text) => {
              setTyped(text);
              setPicked(undefined);
            }}
          />
        </div>
        <Loaded query={query}>
          {(entities) => (
            <Scroller>
              {entities.length === 0 && <Empty>{search ? "No record holds that." : "No records were merged."}</Empty>}
              <ul aria-label="Entities, weakest first">
                {entities.map(({ id, size, weakest, label }) => (
                  <li key={id}>
                    <button
                      type="button"
                      aria-pressed={id === entity}
                      className="block w-full border-b px-3 py-1 text-left hover:bg-raised aria-pressed:bg-accent-soft"
                      onClick={() => setPicked(id)}
                    >
                      <span className="block truncate">{label || id}</span>
                      <span className="flex justify-between text-muted text-xs tabular-nums">
                        {count(size, "record")}
                        {weakest !== null && (
                          <span className={clsx(weakest < 0.9 && "text-warn")}>
                            weakest link {formatChance(weakest)}
                          </span>
                        )}
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
              {entities.length === limit && (
                <Button variant="quiet" className="m-1" onClick={() => setLimit(limit + PAGE)}>
                  Show more
                </Button>
              )}
            </Scroller>
          )}
        </Loaded>
      </div>
      {entity !== undefined && (
        <ClusterView
          key={entity}
          {...{ projectId, identity, result, entity }}
          ticked={ticks?.result === result ? ticks.ticked : []}
          onTicked={(ticked) => setTicks({ result, ticked })}
          onEntity={setPicked}
        />
      )}
    </div>
  );
}
