import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Cluster, ClusterAnswer } from "@/nodes/clean/standardise-values/questions";
import { formatPercent } from "../format";
import { Meter } from "../ui/meter";
import { Marked } from "./marked";

interface MembersProps {
  cluster: Cluster;
  draft: ClusterAnswer;
  onDraft(draft: ClusterAnswer): void;
}

/** A cluster's spellings. Each can be left out, or be made the one to write. */
export function ClusterMembers({ cluster: { members }, draft, onDraft }: MembersProps): ReactNode {
  const most = Math.max(1, ...members.map(({ count }) => count));
  const without = (value: string): string[] => draft.apart.filter((other) => other !== value);
  return (
    <ul aria-label="Spellings" className="flex min-w-0 max-w-2xl flex-col">
      {members.map(({ value, count, why, standing, confidence }) => {
        const isIn = !draft.apart.includes(value);
        return (
          <li
            key={value}
            className="grid min-h-6 grid-cols-[auto_minmax(0,1fr)_3.5rem_3rem_11.5rem] items-center gap-x-2"
          >
            <input
              type="checkbox"
              aria-label={`Include ${value}`}
              className="accent-accent"
              checked={isIn}
              disabled={value === draft.write}
              onChange={() => onDraft({ ...draft, apart: isIn ? [...draft.apart, value] : without(value) })}
            />
            <button
              type="button"
              title="Write this spelling"
              className={clsx(
                "wrap-anywhere min-h-6 justify-self-start whitespace-pre-wrap text-left hover:underline",
                value === draft.write && "font-semibold",
                !isIn && "text-muted",
              )}
              onClick={() => onDraft({ write: value, apart: without(value) })}
            >
              <Marked text={value} against={isIn ? draft.write : null} />
            </button>
            <span className="text-right tabular-nums">{count.toLocaleString("en-US")}</span>
            <Meter label="Rows, against the commonest spelling" share={count / most} />
            <span className={clsx("truncate text-xs", standing === "suggested" ? "text-warn" : "text-muted")}>
              {standing === "winner" ? "" : why}
              {standing === "suggested" && `, ${formatPercent(confidence)}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
