import { clsx } from "clsx";
import { ArrowRight, Minus, Move, Pencil, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { PipelineChange, PipelineDiff } from "@/core/pipeline-diff";
import { count } from "@/core/words";
import { Marked } from "../evidence/marked";
import { Empty } from "../ui/notice";

const LOOKS = {
  added: { icon: Plus, colour: "text-good" },
  removed: { icon: Minus, colour: "text-bad" },
  changed: { icon: Pencil, colour: "text-accent" },
} as const;

export function PipelineChanges({ diff: { changes, moved } }: { diff: PipelineDiff }): ReactNode {
  if (changes.length + moved === 0) return <Empty>The pipeline is the same in both.</Empty>;
  return (
    <ul aria-label="Changes to the pipeline" className="divide-y">
      {changes.map((change) => (
        <Change key={JSON.stringify(change)} change={change} />
      ))}
      {moved > 0 && (
        <li className="flex items-center gap-3 px-4 py-2 text-muted">
          <Move size={14} aria-hidden />
          {count(moved, "item")} moved on the canvas, which changes no result.
        </li>
      )}
    </ul>
  );
}

function Change({ change: { kind, node, text, before = null, after = null } }: { change: PipelineChange }): ReactNode {
  const { icon: Icon, colour } = LOOKS[kind];
  return (
    <li className="flex gap-3 px-4 py-2">
      <Icon size={14} aria-hidden className={clsx("mt-0.5 shrink-0", colour)} />
      <span title={node ?? undefined} className={clsx("w-40 shrink-0 truncate", node ? "font-medium" : "text-muted")}>
        {node ?? "Pipeline"}
      </span>
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1.5">
        {text}
        {(before ?? after) !== null && (
          <div className="grid grid-cols-[1fr_auto_1fr] items-start gap-2">
            <Value text={before} against={after} />
            <ArrowRight size={14} role="img" aria-label="became" className="mt-1.5 text-muted" />
            <Value text={after} against={before} />
          </div>
        )}
      </div>
    </li>
  );
}

function Value({ text, against }: { text: string | null; against: string | null }): ReactNode {
  return (
    <div className="whitespace-pre-wrap rounded-md border bg-canvas px-2 py-1 font-mono text-xs leading-5">
      {text === null ? <span className="text-muted">—</span> : <Marked text={text} against={against} />}
    </div>
  );
}
