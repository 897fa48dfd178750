import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { count, quotedList } from "@/core/words";
import type { MappingsReport, MappingTree } from "@/nodes/wrangle/generate-mappings/report";
import { formatShare } from "../../format";
import { Badge } from "../../ui/badge";
import { ShareMeter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported, Section } from "../layout";
import type { TabProps } from "../view";

const SHOWN_SOURCES = 4;

/** The mappings, the fittest first; and one of them as a tree, with what it fills and its SQL. */
export function Mappings({ result }: TabProps): ReactNode {
  return <Reported<MappingsReport> result={result}>{(report) => <Board {...report} />}</Reported>;
}

function Board({ columns, mappings, lookUps, unused }: MappingsReport): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [shown, more] = useFirst(mappings, 50);
  const open = mappings.find(({ name }) => name === picked) ?? mappings[0];
  if (!open) return <Empty>No source has rows that match the target, so there is no mapping.</Empty>;
  return (
    <div className="flex min-h-0 flex-1">
      <Scroller className="flex w-64 shrink-0 flex-col gap-2 border-r p-2">
        <ul aria-label="Mappings" className="flex flex-col gap-1">
          {shown.map(({ name, description, rows, filled, isAlternative }) => (
            <li key={name}>
              <button
                type="button"
                aria-pressed={name === open.name}
                title={description}
                className="w-full rounded-md border px-2 py-1 text-left hover:bg-raised aria-pressed:border-accent aria-pressed:bg-accent-soft"
                onClick={() => setPicked(name)}
              >
                <span className="flex items-center gap-2">
                  <b className="font-semibold">{name}</b>
                  {isAlternative && <Badge>Alternative</Badge>}
                  <span className="ml-auto text-muted text-xs tabular-nums">
                    {count(rows, "row")}, {Math.floor((100 * filled.reduce((a, b) => a + b, 0)) / filled.length)}%
                    filled
                  </span>
                </span>
                <span className="block truncate text-muted text-xs">{description}</span>
              </button>
            </li>
          ))}
        </ul>
        {more}
        {lookUps.length > 0 && (
          <p className="wrap-anywhere text-muted text-xs">Only joined in: {quotedList(lookUps)}.</p>
        )}
        {unused.length > 0 && <p className="wrap-anywhere text-muted text-xs">In no mapping: {quotedList(unused)}.</p>}
      </Scroller>
      <Scroller className="flex flex-1 flex-col gap-3 p-3">
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <Section title="Tree">
            <Tree tree={open.tree} />
          </Section>
          <Section title="Filled">
            <ul className="w-52 text-xs">
              {columns.map((name, index) => (
                <li key={name} className="grid grid-cols-[2fr_3fr] items-center gap-2">
                  <span className="truncate">{name}</span>
                  <ShareMeter label={name} share={open.filled[index] ?? 0} />
                </li>
              ))}
            </ul>
          </Section>
        </div>
        <Section title="SQL">
          <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-canvas p-2 text-xs">{open.sql}</pre>
        </Section>
      </Scroller>
    </div>
  );
}

function Tree({ tree }: { tree: MappingTree }): ReactNode {
  if (tree.kind !== "sources") {
    const [left, right] = tree.on;
    const note = `on ${left === right ? left : `${left} = ${right}`}${tree.matched < 1 ? `, ${formatShare(tree.matched)} met` : ""}`;
    return (
      <Fork operator={tree.kind} note={note}>
        {{ left: <Tree tree={tree.left} />, right: <Tree tree={tree.right} /> }}
      </Fork>
    );
  }
  const { names, columns } = tree;
  const shown = names.length > SHOWN_SOURCES ? names.slice(0, SHOWN_SOURCES - 1) : names;
  const labels = shown.length < names.length ? [...shown, count(names.length - shown.length, "more source")] : shown;
  const leaves = labels.map((label): [string, ReactNode] => [
    label,
    <span
      key={label}
      title={columns.join(", ")}
      className="block w-fit max-w-48 truncate rounded border bg-canvas px-1.5 text-xs leading-5"
    >
      {label}
    </span>,
  ]);
  return names.length === 1 ? leaves[0]?.[1] : <Fork operator="union">{Object.fromEntries(leaves)}</Fork>;
}

const TWIG = clsx(
  "relative py-0.5 pl-3 before:absolute before:top-1/2 before:left-0 before:w-3 before:border-line-strong before:border-t",
  "after:absolute after:inset-y-0 after:left-0 after:border-line-strong after:border-l first:after:top-1/2 last:after:bottom-1/2",
);

/** An operator, with lines to its operands on the right. */
function Fork({
  operator,
  note,
  children,
}: {
  operator: string;
  note?: string;
  children: Record<string, ReactNode>;
}): ReactNode {
  return (
    <div className="flex items-center">
      <span className="max-w-40 shrink-0 rounded-md bg-accent-soft px-2 py-0.5 text-center text-xs">
        <b className="font-semibold text-accent">{operator}</b>
        {note && <span className="wrap-anywhere block text-muted">{note}</span>}
      </span>
      <span className="w-3 shrink-0 border-line-strong border-t" />
      <ul>
        {Object.entries(children).map(([name, operand]) => (
          <li key={name} className={TWIG}>
            {operand}
          </li>
        ))}
      </ul>
    </div>
  );
}
