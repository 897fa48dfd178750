import type { Json } from "@/core/json";
import type { CandidateReport, TuneReport } from "@/nodes/wrangle/self-tune/report";

/** Something that candidates can be compared on. */
export interface Axis {
  readonly name: string;
  /** 1 if more is better, and -1 if less is. */
  readonly sense: number;
  of(candidate: CandidateReport): number | undefined;
}

export function measureNames({ candidates }: TuneReport): string[] {
  return [...new Set(candidates.flatMap(({ outcome }) => outcome?.measures.map(({ name }) => name) ?? []))];
}

export function measureOf({ outcome }: CandidateReport, wanted: string): number | undefined {
  return outcome?.measures.find(({ name }) => name === wanted)?.value;
}

/** The score first, and then its parts, the time and the rows. */
export function axesOf(report: TuneReport): Axis[] {
  return [
    { name: "score", sense: report.prefer === "highest" ? 1 : -1, of: ({ outcome }) => outcome?.score },
    ...measureNames(report).map((name): Axis => ({ name, sense: 1, of: (candidate) => measureOf(candidate, name) })),
    { name: "seconds", sense: -1, of: ({ outcome }) => outcome?.seconds },
    { name: "rows", sense: 1, of: ({ outcome }) => outcome?.rows },
  ];
}

export function formatFigure(value: number | undefined): string {
  if (value === undefined) return "";
  return Math.abs(value) <= 1 ? value.toFixed(3) : value.toLocaleString("en-US", { maximumFractionDigits: 2 });
}

export function formatSetting(value: Json | undefined): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
