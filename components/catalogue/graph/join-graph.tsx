import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { count } from "@/core/words";
import type { LinkKind } from "@/server/catalogue/joins";
import { api } from "../../api";
import { IconButton } from "../../ui/button";
import { Select } from "../../ui/input";
import { Loaded } from "../../ui/loaded";
import { Meter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Tick } from "../../ui/tick";
import type { ListedTable } from "../catalogue";
import { usePlace } from "../place";
import { TablePicker } from "../table-picker";
import { UNTIL_CHANGED } from "../use-status";
import { Drawing, LINE_STYLES, type Link } from "./drawing";
import { layOut, neighbourhood, type Point, type Tie } from "./layout";
import { ProfilePane } from "./profile-pane";

export function JoinGraph({ tables }: { tables: readonly ListedTable[] }): ReactNode {
  const [{ source }] = usePlace();
  const query = useQuery(api.catalogue.joins.queryOptions({ source }, UNTIL_CHANGED));
  return <Loaded query={query}>{(joins) => <Filtered tables={tables} all={joins} />}</Loaded>;
}

function Filtered({ tables, all }: { tables: readonly ListedTable[]; all: readonly Link[] }): ReactNode {
  const [{ around, table: picked }, go] = usePlace();
  const [kinds, setKinds] = useState<Record<LinkKind, boolean>>({
    "foreign-key": true,
    overlap: false,
    possible: false,
    rejected: false,
  });
  const [depth, setDepth] = useState(2);
  const { joins, shown } = useMemo(() => {
    const ofKind = all.filter((join) => kinds[join.kind]);
    const shown = around ? neighbourhood(tiesOf(ofKind), around, depth) : new Set(tiesOf(ofKind).flat());
    return { shown, joins: ofKind.filter((join) => shown.has(join.table) && shown.has(join.referencedTable)) };
  }, [all, kinds, around, depth]);
  const layout = useLayout(shown, joins);
  const pick = (table: string): void => go({ table, column: "", word: "" }, "replace");

  return (
    <>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-x-4 border-b bg-surface px-3">
        {(Object.keys(LINE_STYLES) as LinkKind[]).map((kind) => (
          <KindToggle
            key={kind}
            kind={kind}
            joins={all.filter((join) => join.kind === kind).length}
            isOn={kinds[kind]}
            onToggle={() => setKinds({ ...kinds, [kind]: !kinds[kind] })}
          />
        ))}
        <div className="flex items-center gap-1.5 border-l pl-4">
          <span className="text-muted">Around</span>
          <TablePicker label="Table" tables={tables} value={around} onPick={(table) => go({ around: table, table })} />
          {around && (
            <>
              <Select aria-label="Reach" value={depth} onChange={({ target }) => setDepth(Number(target.value))}>
                {[1, 2, 3, 4].map((steps) => (
                  <option key={steps} value={steps}>
                    Within {count(steps, "join")}
                  </option>
                ))}
              </Select>
              <IconButton label="Show every table" icon={X} onClick={() => go({ around: "" })} />
            </>
          )}
        </div>
        <p className="flex-1 text-right text-muted text-xs tabular-nums">
          {shown.size.toLocaleString("en-US")} of {count(tables.length, "table")}, {count(joins.length, "join")}
        </p>
      </div>
      <div className="flex min-h-0 flex-1">
        {shown.size === 0 ? (
          <Empty>{all.length === 0 ? "No joins have been found." : "There are no joins of these kinds."}</Empty>
        ) : typeof layout === "number" ? (
          <Empty>
            <Meter label="Laid out" share={layout} className="w-48" />
            Laying out {count(shown.size, "table")}
          </Empty>
        ) : (
          <Drawing points={layout} joins={joins} picked={picked} onPick={pick} />
        )}
        {picked && <ProfilePane key={picked} onClose={() => pick("")} />}
      </div>
    </>
  );
}

function tiesOf(joins: readonly Link[]): Tie[] {
  const ties = joins.map(({ table, referencedTable: other }): Tie => (table < other ? [table, other] : [other, table]));
  return [...new Map(ties.map((tie) => [JSON.stringify(tie), tie])).values()];
}

/** Where each table goes or, until that is known, the share of the work done. It is kept while the graph's shape is. */
function useLayout(tables: ReadonlySet<string>, joins: readonly Link[]): ReadonlyMap<string, Point> | number {
  const shape = useMemo(
    () =>
      JSON.stringify([
        [...tables].sort(),
        tiesOf(joins)
          .filter(([a, b]) => a !== b)
          .sort(),
      ]),
    [tables, joins],
  );
  const [layout, setLayout] = useState<ReadonlyMap<string, Point> | number>(0);
  useEffect(() => {
    const work = layOut(...(JSON.parse(shape) as [string[], Tie[]]));
    let timer: number | undefined;
    function advance(): void {
      const { done, value } = work.next();
      setLayout(value);
      if (!done) timer = window.setTimeout(advance);
    }
    advance();
    return () => window.clearTimeout(timer);
  }, [shape]);
  return layout;
}

function KindToggle({
  kind,
  joins,
  isOn,
  onToggle,
}: {
  kind: LinkKind;
  joins: number;
  isOn: boolean;
  onToggle(): void;
}): ReactNode {
  const { title, className, dashes } = LINE_STYLES[kind];
  return (
    <Tick checked={isOn} onChange={onToggle}>
      <svg aria-hidden width={20} height={4}>
        <path d="M1 2H19" className={className} strokeWidth={2} strokeDasharray={dashes} strokeLinecap="round" />
      </svg>
      {title} <span className="text-muted text-xs tabular-nums">{joins.toLocaleString("en-US")}</span>
    </Tick>
  );
}
