import type { Json } from "@/core/json";

export type Measure = { readonly name: string; readonly value: number; readonly weight?: number };

export type Score = { readonly score: number; readonly measures: readonly Measure[] };

export type CandidateReport = {
  /** Its place in the order of trial, from 1. */
  readonly number: number;
  /** In the order of `varied`. */
  readonly values: readonly Json[];
  /** The share of the rows on which it was last tried. Scores on different shares do not compare. */
  readonly share: number;
  readonly outcome: (Score & { readonly rows: number; readonly seconds: number }) | null;
  readonly error: string | null;
  /** Its tables on the output `tried`. */
  readonly tables: readonly string[];
};

export type TuneReport = {
  readonly varied: readonly { readonly node: string; readonly setting: string }[];
  /** What the score is, in a sentence. */
  readonly goal: string;
  readonly prefer: "highest" | "lowest";
  /** The best first. */
  readonly candidates: readonly CandidateReport[];
  /** The number of the one that flows on; null if nothing was tuned. */
  readonly chosen: number | null;
  /** How many combinations there are, tried or not. */
  readonly combinations: number;
};
