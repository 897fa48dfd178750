import { clusterSpellings } from "./clusters";
import type { Spelling } from "./forms";

const METHODS = { fingerprint: true, distance: true, sound: false, abbreviation: false };

/** The spellings that the node would change unasked, for more than their spaces. The commonest comes first. */
export function sureVariants(spellings: readonly Spelling[]): (Spelling & { readonly winner: string })[] {
  return clusterSpellings(spellings, new Map(), METHODS)
    .filter(({ value, winner, sure, likeness }) => sure && value !== winner && likeness !== "spaces")
    .sort((a, b) => b.count - a.count);
}
