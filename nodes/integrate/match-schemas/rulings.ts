import { quotedList } from "@/core/words";
import type { RunContext } from "@/engine/runner";
import type { Profile } from "./profile";
import { columnQuestion } from "./questions";
import type { MatchSettings, matchSchemas } from "./spec";

export type MatchContext = RunContext<typeof matchSchemas.inputs, MatchSettings>;

/** What a person has said of a source column. */
export interface Ruling {
  readonly target: string | null;
  readonly by: "answered" | "fixed";
}

export type Rulings = ReadonlyMap<Profile, Ruling>;

/** The answers and the fixed matches that apply to these columns. A setting outranks an answer. */
export function gatherRulings({ inputs, settings, review, warn }: MatchContext, columns: readonly Profile[]): Rulings {
  const byPlace = new Map(columns.map((profile) => [JSON.stringify([profile.source, profile.column]), profile]));
  const targets = inputs.target?.columns.map(({ name }) => name);
  const rulings = new Map<Profile, Ruling>();
  const rule = (source: string, column: string, ruling: Ruling): void => {
    const profile = byPlace.get(JSON.stringify([source, column]));
    if (!profile) {
      if (ruling.by === "fixed") warn(`A fixed match is not used: there is no column "${column}" in "${source}".`);
    } else if (ruling.target !== null && targets && !targets.includes(ruling.target)) {
      warn(`"${column}" of "${source}" cannot feed "${ruling.target}": the target has only ${quotedList(targets)}.`);
    } else rulings.set(profile, ruling);
  };
  for (const { subject, answer } of review.decisions(columnQuestion)) {
    if (!answer || subject.targetTable !== (inputs.target?.name ?? null)) continue;
    rule(subject.source, subject.column, { target: answer.target, by: "answered" });
  }
  for (const { source, column, target } of settings.fixed)
    rule(source, column, { target: target ?? null, by: "fixed" });
  return rulings;
}
