import type { CleaningReport } from "../review/report";

/** The simplest first. */
export const METHODS = {
  typical: "Mean or mode",
  linear: "Linear regression",
  neighbours: "Nearest neighbours",
  trees: "Chained trees",
} as const;

export type MethodName = keyof typeof METHODS;

export type ColumnReport = {
  readonly column: string;
  /** The empty cells that were to be filled. */
  readonly gaps: number;
  readonly action: "filled" | "dropped" | "left";
  /** Why cells were left, or rows dropped. */
  readonly note: string | null;
  /** The column whose value settles this one's, and how many cells were copied from rows that share it. */
  readonly donor: { readonly column: string; readonly cells: number; readonly error: number } | null;
  readonly method: MethodName | null;
  /** What `errors` are in: the root mean square, or the share of wrong guesses. */
  readonly unit: "number" | "days" | "share";
  /** Each method's error, on this many known cells that it had not seen. */
  readonly errors: Readonly<Partial<Record<MethodName, number>>>;
  readonly tested: number;
};

/** The columns are in the order in which they were dealt with. */
export type ImputeReport = CleaningReport & { readonly columns: readonly ColumnReport[] };

export function errorInWords(error: number, unit: ColumnReport["unit"]): string {
  if (unit === "share") return `${Number((100 * error).toFixed(1))}% wrong`;
  return `off by about ${Number(error.toPrecision(3)).toLocaleString("en-US", { maximumSignificantDigits: 3 })}${unit === "days" ? " days" : ""}`;
}
