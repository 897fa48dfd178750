import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { count } from "@/core/words";
import type { Hit } from "@/nodes/discover/hits/report";
import { RANKINGS, type RankBy } from "@/nodes/discover/hits/settings";
import { api } from "../api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { SearchInput, Select } from "../ui/input";
import { Loaded } from "../ui/loaded";
import { Meter } from "../ui/meter";
import { Empty } from "../ui/notice";
import { RailItem } from "../ui/page";
import { Segmented } from "../ui/segmented";
import { Spinner } from "../ui/spinner";
import { useFirst } from "../ui/use-first";
import { useSettled } from "../ui/use-settled";
import type { ListedTable } from "./catalogue";
import { tablePage, usePlace } from "./place";
import { UNTIL_CHANGED } from "./use-status";

const AT_A_TIME = 50;
const TYPING_PAUSE_MS = 80;
/** Large columns are looked through only once the search has held still. */
const THOROUGH_PAUSE_MS = 400;
const REASONS_SHOWN = 3;
const LIST = "relative flex min-h-0 flex-1 flex-col gap-0.5 overflow-auto p-2";

/** The search box, over its hits or else all the tables. */
export function Finder({ tables }: { tables: readonly ListedTable[] }): ReactNode {
  const [{ q }, go] = usePlace();
  const box = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(q);
  // The address follows the box late, so it may change the box only when something else has changed it.
  const sent = useRef(q);
  useEffect(() => {
    if (q !== sent.current) setText(q);
    sent.current = q;
  }, [q]);
  const query = useSettled(text, TYPING_PAUSE_MS);
  useEffect(() => {
    if (query === sent.current) return;
    sent.current = query;
    go({ q: query }, "replace");
  }, [query, go]);
  useEffect(() => box.current?.focus(), []);

  return (
    <search aria-label="Tables" className="flex w-96 shrink-0 flex-col border-r bg-surface" onKeyDown={moveThrough}>
      <div className="relative m-2 mb-0">
        <Search size={14} aria-hidden className="absolute top-2.25 left-2.5 text-muted" />
        <SearchInput
          ref={box}
          label="Search the catalogue"
          placeholder="Search names, values, descriptions and tags"
          maxLength={500}
          className="h-8 w-full pl-8"
          value={text}
          onSearch={setText}
        />
      </div>
      {query.trim() ? <Results query={query} /> : <AllTables tables={tables} />}
    </search>
  );
}

/** The arrow keys lead from the box through the list, and Enter in the box opens its first table. */
function moveThrough(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input[type=search], [aria-current]")];
  const place = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (place === 0 && event.key === "Enter") stops[1]?.click();
  if (place < 0 || !step) return;
  event.preventDefault();
  stops[place + step]?.focus();
}

function AllTables({ tables }: { tables: readonly ListedTable[] }): ReactNode {
  const [place, go] = usePlace();
  const [shown, more] = useFirst(tables, 2 * AT_A_TIME);
  return (
    <div className={LIST}>
      {shown.map(({ table, rows, columns, description, tags }) => (
        <RailItem key={table} current={table === place.table} onPick={() => go(tablePage(table))}>
          <span className="flex items-baseline gap-2">
            <span title={table} className="flex-1 truncate font-medium">
              {table}
            </span>
            <span className="shrink-0 text-muted text-xs tabular-nums">
              {count(rows, "row")}, {count(columns, "column")}
            </span>
          </span>
          {(description || tags.length > 0) && (
            <span className="truncate text-muted text-xs">
              {[...tags.map((tag) => `#${tag}`), description].join(" ")}
            </span>
          )}
        </RailItem>
      ))}
      {more}
    </div>
  );
}

type Ranking = "all" | "name" | "value";

function Results({ query }: { query: string }): ReactNode {
  const [{ source }] = usePlace();
  const [ranking, setRanking] = useState<Ranking>("all");
  const [rankBy, setRankBy] = useState<RankBy>("coverage");
  const [limit, setLimit] = useState(AT_A_TIME);
  const input = { source, query, rankBy, limit, side: ranking === "all" ? undefined : ranking };
  const quick = useQuery(
    api.catalogue.search.queryOptions(input, { ...UNTIL_CHANGED, placeholderData: keepPreviousData }),
  );
  const isStill = useSettled(query, THOROUGH_PAUSE_MS) === query;
  const unscanned = quick.isPlaceholderData ? 0 : (quick.data?.unscanned ?? 0);
  const thorough = useQuery(
    api.catalogue.search.queryOptions(
      { ...input, depth: "all" },
      { ...UNTIL_CHANGED, enabled: isStill && unscanned > 0, trpc: { abortOnUnmount: true } },
    ),
  );
  const data = (unscanned > 0 && thorough.data) || quick.data;
  const options = [
    { value: "all", title: "All", count: data?.bySide.all },
    { value: "name", title: "Names", count: data?.bySide.name },
    { value: "value", title: "Values", count: data?.bySide.value },
  ] as const;
  return (
    <>
      <div className="flex items-center justify-between gap-1 px-2 pt-2">
        <Segmented label="Ranking" options={options} value={ranking} onPick={setRanking} />
        <Select aria-label="Rank by" value={rankBy} onChange={({ target }) => setRankBy(target.value as RankBy)}>
          {Object.entries(RANKINGS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </Select>
      </div>
      <Loaded query={{ data, error: quick.error }}>
        {({ hits, total }) =>
          hits.length === 0 ? (
            <Empty>No table matches.</Empty>
          ) : (
            <div className={LIST}>
              {hits.map((hit) => (
                <HitItem key={hit.table} hit={hit} ranking={ranking} />
              ))}
              {total > hits.length && (
                <Button variant="quiet" className="self-start" onClick={() => setLimit(limit + AT_A_TIME)}>
                  Show more ({(total - hits.length).toLocaleString("en-US")} left)
                </Button>
              )}
            </div>
          )
        }
      </Loaded>
      {Boolean(data?.unscanned) && (
        <p className="flex items-center gap-2 border-t px-3 py-1.5 text-muted text-xs">
          {!thorough.error && <Spinner label="Searching" />}
          {thorough.error?.message ?? `Looking through ${count(data?.unscanned ?? 0, "large column")}`}
        </p>
      )}
    </>
  );
}

function HitItem({ hit, ranking }: { hit: Hit; ranking: Ranking }): ReactNode {
  const [place, go] = usePlace();
  const { table, sides } = hit;
  const reasons = hit.reasons.filter(({ side }) => ranking === "all" || side === ranking);
  const { certainty } = (ranking !== "all" && sides[ranking]) || hit;
  const { column, word = "" } = reasons[0] ?? {};
  // A table that was found by a cell opens on the rows that hold it.
  const page = tablePage(table, { column: column ?? "", word, tab: word ? "rows" : "columns" });
  return (
    <RailItem current={table === place.table} onPick={() => go(page)}>
      <span className="flex items-center gap-1.5">
        <span title={table} className="flex-1 truncate font-medium">
          {table}
        </span>
        {sides.name && <Badge>Name #{sides.name.rank}</Badge>}
        {sides.value && <Badge>Values #{sides.value.rank}</Badge>}
        <Meter label="Certainty" share={certainty} className="w-8 shrink-0" />
      </span>
      {reasons.slice(0, REASONS_SHOWN).map(({ text }) => (
        <span key={text} title={text} className="wrap-anywhere line-clamp-2 text-muted text-xs">
          {text}
        </span>
      ))}
    </RailItem>
  );
}
