import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { RecordId } from "@/core/table";
import type { Cluster, Link } from "@/server/results/clusters";
import { formatChance } from "../../evidence/waterfall";
import { Badge } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import { Meter } from "../../ui/meter";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Section } from "../layout";
import { decisionOn, type PairDecisions } from "./pair-dialog";
import { idOf, type Pair } from "./regroup";

interface LinksProps {
  cluster: Cluster;
  decisions: PairDecisions;
  onPair(pair: Pair): void;
  onEntity(entity: string): void;
}

/** An entity's links and near misses. Its own records go by their numbers in the table beside. */
export function Links(props: LinksProps): ReactNode {
  const { links } = props.cluster;
  return (
    <Scroller className="flex w-72 max-w-1/4 shrink-0 flex-col gap-3 border-l p-3">
      <LinkList {...props} title="Links, weakest first" links={links.filter(({ other }) => other === null)} />
      <LinkList {...props} title="Near misses" links={links.filter(({ other }) => other !== null)} />
    </Scroller>
  );
}

function LinkList({
  title,
  links,
  cluster,
  decisions,
  onPair,
  onEntity,
}: LinksProps & { title: string; links: readonly Link[] }): ReactNode {
  const [shown, more] = useFirst(links, 10);
  const numbers = new Map(cluster.records.map((record, place) => [idOf(record), place + 1]));
  const nameOf = (record: RecordId): string => String(numbers.get(idOf(record)) ?? `${record.source} ${record.key}`);
  return (
    <Section title={title}>
      {links.length === 0 && <p className="text-muted text-xs">None.</p>}
      <ul className="-mx-1.5">
        {shown.map(({ records, probability, other }) => {
          const match = decisionOn(decisions, records)?.answer.match;
          const inOrder = numbers.has(idOf(records[0])) ? records : records.toReversed();
          return (
            <li key={records.map(idOf).join()} className="flex items-center">
              <button
                type="button"
                className="flex h-6.5 min-w-0 flex-1 items-center gap-2 rounded px-1.5 text-left tabular-nums hover:bg-raised"
                onClick={() => onPair(records)}
              >
                <span className="flex-1 truncate">{inOrder.map(nameOf).join(" and ")}</span>
                {match !== undefined && <Badge tone="accent">{match ? "Same" : "Different"}</Badge>}
                {match === undefined && other === null && (
                  <Meter
                    label="Chance of a match"
                    share={probability}
                    className={probability < 0.9 ? "w-14 *:bg-warn" : "w-14"}
                  />
                )}
                {match === undefined && (
                  <span className="w-16 shrink-0 text-right text-muted text-xs">{formatChance(probability)}</span>
                )}
              </button>
              {other !== null && (
                <IconButton label={`Go to entity ${other}`} icon={ArrowRight} onClick={() => onEntity(other)} />
              )}
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}
