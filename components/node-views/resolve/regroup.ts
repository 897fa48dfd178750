import type { RecordId } from "@/core/table";

export type Pair = [RecordId, RecordId];

export interface PairDecision {
  readonly subject: { records: Pair };
  readonly answer: { match: boolean };
}

type Made = readonly (PairDecision & { readonly question: string })[];

/** The decisions that bring a regrouping about, and the earlier ones that would contradict it. */
export interface Regrouping {
  readonly set: PairDecision[];
  readonly remove: string[];
}

export function idOf({ source, key }: RecordId): string {
  return JSON.stringify([source, key]);
}

function decide(one: RecordId, other: RecordId, match: boolean): PairDecision {
  const bare = ({ source, key }: RecordId): RecordId => ({ source, key });
  return { subject: { records: [bare(one), bare(other)] }, answer: { match } };
}

/** The decisions with this answer whose two records lie in different groups. */
function across(groups: readonly (readonly RecordId[])[], match: boolean, made: Made): string[] {
  const groupOf = new Map(groups.flatMap((group, place) => group.map((record) => [idOf(record), place] as const)));
  return made
    .filter(({ subject, answer }) => {
      const [one, other] = subject.records.map((record) => groupOf.get(idOf(record)));
      return answer.match === match && one !== undefined && other !== undefined && one !== other;
    })
    .map(({ question }) => question);
}

/**
 * Makes `leaving` an entity of their own. Decisions hold over whole entities, so it is enough to tie them to their
 * first record, and to keep that one from each that stays.
 */
export function splitOff(leaving: readonly RecordId[], staying: readonly RecordId[], made: Made): Regrouping {
  const [first, ...others] = leaving;
  if (!first) return { set: [], remove: [] };
  return {
    set: [
      ...others.map((record) => decide(first, record, true)),
      ...staying.map((record) => decide(first, record, false)),
    ],
    remove: across([leaving, staying], true, made),
  };
}

/** Joins whole entities. Every member is tied, or one of them might leave its own entity for the other. */
export function merge(entities: readonly (readonly RecordId[])[], made: Made): Regrouping {
  const [first, ...others] = entities.flat();
  if (!first) return { set: [], remove: [] };
  return { set: others.map((record) => decide(first, record, true)), remove: across(entities, false, made) };
}
