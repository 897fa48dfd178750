/** The confidence from which a value is blanked unasked. */
export const SURE = 0.9;

/** A value, as it is spelled in the table, and how many cells hold it. */
export type Tally = { readonly value: string; readonly count: number };

export interface Verdict {
  readonly confidence: number;
  /** Why it looks like a disguise, in a sentence. */
  readonly evidence: string;
}

export type Finding = Tally & Verdict & { readonly column: string };

export function figure(value: number): string {
  return value.toLocaleString("en-US", {
    maximumSignificantDigits: Math.abs(value) < 1000 ? 4 : 21,
    useGrouping: false,
  });
}
