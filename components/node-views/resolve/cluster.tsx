import { useQuery } from "@tanstack/react-query";
import { GitMerge, Scale, Split } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { RecordId } from "@/core/table";
import { count } from "@/core/words";
import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import type { Cluster } from "@/server/results/clusters";
import { api } from "../../api";
import { CellValue } from "../../grid/cell-value";
import { IMMUTABLE } from "../../grid/table-data";
import { Button } from "../../ui/button";
import { Loaded } from "../../ui/loaded";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { type Subject, useDecisions } from "../view";
import { Links } from "./links";
import { PairDialog } from "./pair-dialog";
import { idOf, merge, type Pair, type Regrouping, splitOff } from "./regroup";

export interface Ticked {
  readonly record: RecordId;
  readonly entity: string;
  readonly members: readonly RecordId[];
}

interface ClusterProps extends Subject {
  entity: string;
  ticked: readonly Ticked[];
  onTicked(ticked: readonly Ticked[]): void;
  onEntity(entity: string): void;
}

export function ClusterView(props: ClusterProps): ReactNode {
  const query = useQuery(api.inspect.cluster.queryOptions({ result: props.result, entity: props.entity }, IMMUTABLE));
  return (
    <Loaded query={query}>
      {(cluster) =>
        cluster.size > 0 ? (
          <Members {...props} cluster={cluster} />
        ) : (
          <Empty>This result has no entity {props.entity}.</Empty>
        )
      }
    </Loaded>
  );
}

function Members({
  cluster,
  entity,
  ticked,
  onTicked,
  onEntity,
  ...subject
}: ClusterProps & { cluster: Cluster }): ReactNode {
  const { size, records } = cluster;
  const decisions = useDecisions(subject, pairQuestion);
  const [pair, setPair] = useState<Pair>();
  const ids = new Set(ticked.map(({ record }) => idOf(record)));
  const entities = new Map(ticked.map((tick) => [tick.entity, tick.members]));
  const staying = records.filter((record) => !ids.has(idOf(record)));
  const canSplit = entities.size === 1 && entities.has(entity) && staying.length > 0 && size === records.length;
  const [one, other] = ticked.map(({ record }) => record);

  function regroup(regrouping: Regrouping, done: string): void {
    decisions.change(regrouping, { onSuccess: () => toast(`${done} Run to see the new entities.`) });
    onTicked([]);
  }
  function toggle({ source, key }: RecordId): void {
    const record = { source, key };
    const without = ticked.filter((tick) => idOf(tick.record) !== idOf(record));
    onTicked(ids.has(idOf(record)) ? without : [...ticked, { record, entity, members: records }]);
  }

  return (
    <>
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-1.5 border-b py-0.5 pr-2 pl-3">
          <h3 className="w-0 min-w-24 flex-1 truncate font-semibold">
            {entity} <span className="ml-1 font-normal text-muted text-xs">{count(size, "record")}</span>
          </h3>
          {ticked.length === 0 ? (
            <p className="truncate text-muted text-xs">Tick records, in any entities, to compare, split or merge.</p>
          ) : (
            <Button variant="quiet" onClick={() => onTicked([])}>
              Untick {ticked.length}
            </Button>
          )}
          {one && other && ticked.length === 2 && (
            <Button icon={Scale} onClick={() => setPair([one, other])}>
              Explain
            </Button>
          )}
          {canSplit && (
            <Button
              icon={Split}
              disabled={decisions.busy}
              onClick={() =>
                regroup(
                  splitOff(
                    ticked.map(({ record }) => record),
                    staying,
                    decisions.made,
                  ),
                  "The split is remembered.",
                )
              }
            >
              {ticked.length === 1 ? "Remove from the entity" : "Split off"}
            </Button>
          )}
          {entities.size > 1 && (
            <Button
              icon={GitMerge}
              disabled={decisions.busy}
              onClick={() => regroup(merge([...entities.values()], decisions.made), "The merge is remembered.")}
            >
              Merge {entities.size} entities
            </Button>
          )}
        </div>
        <Records cluster={cluster} ticked={ids} onToggle={toggle} />
      </div>
      <Links cluster={cluster} decisions={decisions} onPair={setPair} onEntity={onEntity} />
      {pair && <PairDialog {...subject} pair={pair} onClose={() => setPair(undefined)} />}
    </>
  );
}

function Records({
  cluster: { columns, records },
  ticked,
  onToggle,
}: {
  cluster: Cluster;
  ticked: ReadonlySet<string>;
  onToggle(record: RecordId): void;
}): ReactNode {
  const [shown, more] = useFirst(records, 100);
  return (
    <Scroller>
      <table
        aria-label="Records of the entity"
        className="min-w-full whitespace-nowrap text-left [&_:is(td,th)]:h-6 [&_:is(td,th)]:max-w-64 [&_:is(td,th)]:truncate [&_:is(td,th)]:border-b [&_:is(td,th)]:px-3"
      >
        <thead>
          <tr className="text-muted text-xs">
            <th scope="col" className="font-medium">
              Record
            </th>
            {columns.map((name) => (
              <th key={name} scope="col" className="font-medium">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((record, place) => (
            <tr key={idOf(record)} className="has-checked:bg-accent-soft">
              <th scope="row" className="font-normal">
                <label className="flex cursor-pointer items-center gap-1.5">
                  <input
                    type="checkbox"
                    className="accent-accent"
                    checked={ticked.has(idOf(record))}
                    onChange={() => onToggle(record)}
                  />
                  <span aria-hidden className="min-w-4 text-center font-semibold text-xs tabular-nums">
                    {place + 1}
                  </span>
                  {record.source} <span className="text-muted">{record.key}</span>
                </label>
              </th>
              {columns.map((name, index) => (
                <td key={name}>
                  <CellValue value={record.cells[index] ?? null} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Scroller>
  );
}
