import type { ReactNode } from "react";
import { formatTime } from "../format";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
const A_WEEK = 7 * 86_400;

/** A past time as "5 minutes ago" or, after a week, in full. */
export function Ago({ time }: { time: string }): ReactNode {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = UNITS.find(([, least]) => seconds >= least) ?? [];
  const relative =
    unit && length ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / length), unit) : "just now";
  return (
    <time dateTime={time} title={formatTime(time)}>
      {seconds < A_WEEK ? relative : formatTime(time)}
    </time>
  );
}
