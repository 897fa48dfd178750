import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import { cellOverride } from "@/nodes/integrate/golden-record/questions";
import type { CellProvenance, GoldenReport, Offer } from "@/nodes/integrate/golden-record/report";
import { api } from "../../api";
import { Marked } from "../../evidence/marked";
import { formatPercent } from "../../format";
import { CellValue } from "../../grid/cell-value";
import { IMMUTABLE } from "../../grid/table-data";
import { OwnValue } from "../../questions/own-value";
import { Button } from "../../ui/button";
import { Loaded } from "../../ui/loaded";
import { Meter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import { type CellProps, useDecisions } from "../view";

/** Which records offered which values for a golden cell, and why one won. */
export function GoldenCell(props: CellProps): ReactNode {
  return (
    <Reported<GoldenReport> result={props.result}>
      {({ entityColumn, columns }) => {
        const entity = props.row.get(entityColumn);
        if (typeof entity !== "string")
          return <p>This record has no "{entityColumn}", so it was not merged with any other.</p>;
        const isMerged = columns.some(({ name }) => name === props.column);
        const column = isMerged ? props.column : entityColumn;
        return (
          <Provenance key={`${entity} ${column}`} {...props} entity={entity} column={column} isMerged={isMerged} />
        );
      }}
    </Reported>
  );
}

function Provenance(props: CellProps & { entity: string; isMerged: boolean }): ReactNode {
  const { result, entity, column, isMerged } = props;
  const query = useQuery(api.inspect.goldenCell.queryOptions({ result, entity, column }, IMMUTABLE));
  return (
    <Loaded query={query}>
      {(provenance) => (isMerged ? <Offers {...props} {...provenance} /> : <Members entity={entity} {...provenance} />)}
    </Loaded>
  );
}

function Members({ entity, records }: CellProvenance & { entity: string }): ReactNode {
  return (
    <>
      <p className="wrap-anywhere">Entity {entity} is made from:</p>
      <ul>
        {records.map(({ source, key }) => (
          <li key={`${source} ${key}`} className="truncate">
            {source} <span className="text-muted">{key}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Offers(props: CellProps & CellProvenance & { entity: string }): ReactNode {
  const { entity, column, row, offers, records } = props;
  const golden = row.get(column) ?? null;
  const { made, busy, change } = useDecisions(props, cellOverride);
  const [groups, more] = useFirst(byValue(offers, golden), 20);

  // An override follows its records, so it may be filed under an id that the entity has since lost.
  const overrides = made.filter(
    ({ subject, answer }) =>
      subject.column === column &&
      (subject.entity === entity ||
        answer.records?.some((one) => records.some(({ source, key }) => source === one.source && key === one.key))),
  );
  const [override] = overrides;
  const remove = overrides.map(({ question }) => question);
  const isApplied = offers.some(({ source, value }) => source === null && value === override?.answer.value);
  function setTo(value: string | null): void {
    const decision = {
      subject: { entity, column },
      answer: { value, records: [...records] },
      detail: { previous: golden },
    };
    change({ set: [decision] });
  }

  return (
    <>
      {override && (
        <Notice tone="accent" className="flex items-center gap-2">
          <p className="flex-1">
            Set to <b>{override.answer.value ?? "null"}</b> by {override.decidedBy}.{!isApplied && " Run to apply it."}
          </p>
          <Button className="text-ink" disabled={busy} onClick={() => change({ remove })}>
            Take back
          </Button>
        </Notice>
      )}
      {offers.length === 0 && <p className="text-muted">None of this entity's records has a value here.</p>}
      <ul aria-label="Values on offer" className="flex flex-col gap-1.5">
        {groups.map((group) => (
          <OfferedValue key={JSON.stringify(group[0]?.value)} offers={group} golden={golden} onUse={setTo} />
        ))}
      </ul>
      {more}
      {/* A new override empties the field. */}
      <OwnValue key={JSON.stringify(override?.answer.value)} action="Set by hand" busy={busy} onChoose={setTo}>
        <Button disabled={busy || golden === null} onClick={() => setTo(null)}>
          Set null
        </Button>
      </OwnValue>
    </>
  );
}

/** Other spellings of the winner count as won too. Here only the one that stands in the cell does, if there is one. */
function byValue(offers: readonly Offer[], golden: string | null): Offer[][] {
  const isExact = offers.some(({ won, value }) => won && value === golden);
  const ranked = offers
    .map((offer) => ({ ...offer, won: offer.won && (!isExact || offer.value === golden) }))
    .sort((a, b) => Number(b.won) - Number(a.won));
  return [...new Set(ranked.map(({ value }) => value))].map((value) => ranked.filter((offer) => offer.value === value));
}

interface OfferedValueProps {
  /** All of one value, winners first. */
  offers: readonly Offer[];
  golden: string | null;
  onUse(value: string | null): void;
}

function OfferedValue({ offers, golden, onUse }: OfferedValueProps): ReactNode {
  const [first] = offers;
  if (!first) return null;
  const { value, won, weight, reason } = first;
  const records = offers.filter(({ source }) => source !== null);
  return (
    <li className={clsx("flex flex-col gap-1 rounded-md border px-2 py-1.5", won && "border-good/50")}>
      <div className="flex min-h-5 items-center gap-2">
        {won && <Check size={14} role="img" aria-label="Chosen" className="shrink-0 text-good" />}
        <span className={clsx("wrap-anywhere line-clamp-4 flex-1", won && "font-semibold")}>
          {value?.trim() && !won ? (
            <Marked text={value} against={golden} />
          ) : value?.trim() ? (
            value
          ) : (
            <CellValue value={value} />
          )}
        </span>
        {!won && (
          <button
            type="button"
            aria-label={`Use ${value}`}
            className="text-accent text-xs hover:underline"
            onClick={() => onUse(value)}
          >
            Use this
          </button>
        )}
        <Meter
          label="Support"
          share={weight}
          className={clsx("w-12 shrink-0", won ? "*:bg-good" : "*:bg-line-strong")}
        />
        <span className="w-9 text-right text-muted text-xs tabular-nums">{formatPercent(weight)}</span>
      </div>
      <div className="flex flex-wrap gap-1 text-xs empty:hidden">
        {records.slice(0, 12).map(({ source, key, reason: own }) => (
          <span key={`${source} ${key}`} title={own} className="max-w-full truncate rounded bg-raised px-1.5">
            {source} <span className="text-muted">{key}</span>
          </span>
        ))}
        {records.length > 12 && <span className="text-muted">and {count(records.length - 12, "more record")}</span>}
      </div>
      <p className="text-muted text-xs">{reason}</p>
    </li>
  );
}
