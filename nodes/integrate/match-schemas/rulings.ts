import { quotedList } from "@/core/words";
import type { RunContext } from "@/engine/runner";
import { columnQuestion } from "./questions";
import type { MatchSettings, matchSchemas } from "./spec";

export type MatchContext = RunContext<typeof matchSchemas.inputs, MatchSettings>;

/** What a person has said of a source column. */
export interface Ruling {
  readonly target: string | null;
  readonly by: "answered" | "fixed";
}

export interface Rulings {
  get(column: Place): Ruling | undefined;
  has(column: Place): boolean;
}

type Place = { readonly source: string; readonly column: string };

/** What tells a source column from all others. */
export function placeOf({ source, column }: Place): string {
  return JSON.stringify([source, column]);
}

/** The answers and the fixed matches that apply to the sources. A setting outranks an answer. */
export function gatherRulings({ inputs, settings, review, warn }: MatchContext): Rulings {
  const places = new Set(
    inputs.sources.flatMap(({ name: source, columns }) => columns.map(({ name }) => placeOf({ source, column: name }))),
  );
  const targets = inputs.target?.columns.map(({ name }) => name);
  const rulings = new Map<string, Ruling>();
  const rule = (source: string, column: string, ruling: Ruling): void => {
    const place = placeOf({ source, column });
    if (!places.has(place)) {
      if (ruling.by === "fixed") warn(`A fixed match is not used: there is no column "${column}" in "${source}".`);
    } else if (ruling.target !== null && targets && !targets.includes(ruling.target)) {
      warn(`"${column}" of "${source}" cannot feed "${ruling.target}": the target has only ${quotedList(targets)}.`);
    } else rulings.set(place, ruling);
  };
  for (const { subject, answer } of review.decisions(columnQuestion)) {
    if (!answer || subject.targetTable !== (inputs.target?.name ?? null)) continue;
    rule(subject.source, subject.column, { target: answer.target, by: "answered" });
  }
  for (const { source, column, target } of settings.fixed)
    rule(source, column, { target: target ?? null, by: "fixed" });
  return { get: (column) => rulings.get(placeOf(column)), has: (column) => rulings.has(placeOf(column)) };
}
