import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { PairExplanation } from "@/nodes/integrate/resolve-entities/questions";

interface Bar {
  readonly label: string;
  readonly finding: string;
  /** Log odds in bits, before and after this evidence. */
  readonly from: number;
  readonly to: number;
  readonly colour: string;
}

interface Explanation extends Pick<PairExplanation, "prior" | "probability"> {
  readonly evidence: readonly Pick<PairExplanation["evidence"][number], "field" | "finding" | "weight">[];
  /** For odds of anything but a match. */
  readonly words?: typeof OF_PAIRS;
}

const OF_PAIRS = { against: "different", towards: "same", verdict: "Chance of a match", start: "two at random" };

/** A probability as a percentage that never claims certainty. */
export function formatChance(probability: number): string {
  if (probability > 0.99) return "over 99%";
  return probability < 0.01 ? "under 1%" : `${Math.round(probability * 100)}%`;
}

/** How each field moves the odds of a match, from those of two random records to the verdict. The line is even odds. */
export function Waterfall(explanation: Explanation): ReactNode {
  const { against, towards } = explanation.words ?? OF_PAIRS;
  const bars = barsOf(explanation);
  const silent = explanation.evidence.filter(({ weight }) => weight === 0);
  const ends = bars.flatMap(({ from, to }) => [from, to]);
  const [least, most] = [Math.min(-2, ...ends), Math.max(2, ...ends)];
  const along = (bits: number): number => (100 * (bits - least)) / (most - least);
  return (
    <table aria-label="Evidence" className="w-full table-fixed text-xs">
      {silent.length > 0 && (
        <caption className="caption-bottom pt-2 text-left text-muted">
          No evidence from {silent.map(({ field }) => field).join(", ")}.
        </caption>
      )}
      <thead>
        <tr className="text-muted">
          <th scope="col" className="w-[50%] pb-1.5 text-left font-normal">
            Evidence
          </th>
          <th scope="col" className="pb-1.5 font-normal">
            <span className="flex justify-between">
              <span>← {against}</span>
              <span>{towards} →</span>
            </span>
          </th>
          <th scope="col" className="w-12 pb-1.5 text-right font-normal" title="Each bit doubles the odds.">
            bits
          </th>
        </tr>
      </thead>
      <tbody>
        {bars.map(({ label, finding, from, to, colour }) => (
          <tr key={`${label} ${finding}`} className="last:border-t last:font-semibold">
            <th scope="row" className="wrap-anywhere py-0.5 pr-2 text-left font-medium">
              {label} <span className="font-normal text-muted">{finding}</span>
            </th>
            <td className="relative h-7">
              <span className="absolute inset-y-0 border-line-strong border-l" style={{ left: `${along(0)}%` }} />
              <span
                className={clsx("absolute inset-y-0 my-auto h-4 min-w-0.5 rounded-xs", colour)}
                style={{ left: `${along(Math.min(from, to))}%`, width: `${Math.abs(along(to) - along(from))}%` }}
              />
            </td>
            <td className="text-right tabular-nums">{signed(to - from)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function barsOf({ prior, evidence, probability, words = OF_PAIRS }: Explanation): Bar[] {
  let odds = prior;
  const steps = evidence
    .filter(({ weight }) => weight !== 0)
    .map(({ field, finding, weight }) => {
      const from = odds;
      odds += weight;
      const colour = weight > 0 ? "bg-good" : "bg-bad";
      return { label: field, finding, from, to: odds, colour };
    });
  return [
    { label: "Start", finding: words.start, from: 0, to: prior, colour: "bg-line-strong" },
    ...steps,
    { label: words.verdict, finding: formatChance(probability), from: 0, to: odds, colour: "bg-accent" },
  ];
}

function signed(bits: number): string {
  return bits.toLocaleString("en-US", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}
