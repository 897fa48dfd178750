import { freeName } from "@/core/table";
import { isWholeName, matchWithFullName, nameParts } from "./full-name";
import type { Matching } from "./given-target";
import { wordsOf } from "./names";
import type { Profile } from "./profile";
import type { Rulings } from "./rulings";
import { addExemplar, bestLikeness, type Likeness, RULED_OUT, type Slot, type Verdict } from "./scoring";
import { SlotIndex } from "./slot-index";
import { ABBREVIATIONS, SYNONYMS } from "./vocabulary";

const USUAL_NAMES = new Set(SYNONYMS.map(([usual]) => usual));
const ID_WORDS = new Set(["id", "key", "number", "reference", "uid", "uuid", "guid", "row", "index"]);

/** A declared key that is only a label for the record. An email address or a name that serves as the key is more. */
export function isRecordKey({ isKey, content }: Profile): boolean {
  return isKey && (!content || ["number", "code", "url"].includes(content.kind));
}

/** Two sources that each number their own records have ids that look alike, and mean nothing to each other. */
function isSerialId({ name, sample, content }: Profile): boolean {
  const isNamedId = ID_WORDS.has(name.phrases.at(-1)?.text ?? "");
  const isOfRecord = name.phrases.every(({ text, weight }) => ID_WORDS.has(text) || weight < 0.5);
  return isNamedId && isOfRecord && sample.distinct === sample.rows && content !== null;
}

/** Slots are named before rulings apply, so that an answer does not rename the column that it names. */
export function proposeTarget(sources: readonly (readonly Profile[])[], rulings: Rulings, threshold: number): Matching {
  const isAlone = sources.length === 1;
  const shared = sources.map((columns) => columns.filter((column) => isAlone || !isRecordKey(column)));
  const { members, verdicts } = gatherColumns(shared, threshold);
  const slots: Slot[] = [];
  for (const [slot, columns] of members) {
    const [{ column = "", source = "" } = {}] = columns;
    slot.name = slotName(slots, isAlone ? column : bestName(columns), source);
    slots.push(slot);
  }
  const settled = sources.map((columns) => {
    const found = columns.map((profile) => verdicts.get(profile) ?? { profile, slot: undefined, options: [] });
    return applyRulings(found, rulings, slots);
  });
  const used = new Set(settled.flat().map(({ slot }) => slot));
  return { slots: slots.filter((slot) => used.has(slot)), verdicts: settled };
}

/** A source at a time: each is matched to the slots so far, and its other columns open new ones. */
function gatherColumns(
  sources: readonly (readonly Profile[])[],
  threshold: number,
): { members: Map<Slot, Profile[]>; verdicts: Map<Profile, Verdict> } {
  const likeness: Likeness = (column, slot) =>
    isSerialId(column) || slot.exemplars.some(isSerialId) ? RULED_OUT : bestLikeness(column, slot);
  const members = new Map<Slot, Profile[]>();
  const verdicts = new Map<Profile, Verdict>();
  const index = new SlotIndex();
  for (const columns of sources.toSorted(byPrecedence)) {
    for (const verdict of matchWithFullName(columns, index.shortlist(columns), threshold, likeness)) {
      const slot = verdict.slot ?? { name: "", exemplars: [] };
      verdicts.set(verdict.profile, { ...verdict, slot });
      if (verdict.part) continue;
      addExemplar(slot, verdict.profile);
      index.add(slot, verdict.profile);
      members.set(slot, [...(members.get(slot) ?? []), verdict.profile]);
    }
  }
  return { members, verdicts };
}

/** The verdicts on one source, as its rulings change them. It adds any slots that they need. */
function applyRulings(verdicts: readonly Verdict[], rulings: Rulings, slots: Slot[]): Verdict[] {
  const open = (profile: Profile, name = bestName([profile])): Slot => {
    const slot = { name: slotName(slots, name, profile.source), exemplars: [profile] };
    slots.push(slot);
    return slot;
  };
  const ruledSlot = ({ profile, slot }: Verdict): Slot | undefined => {
    const ruling = rulings.get(profile);
    if (!ruling) return slot;
    const { target, by } = ruling;
    if (target !== null)
      return slots.find(({ name }) => name.toLowerCase() === target.toLowerCase()) ?? open(profile, target);
    if (by === "fixed") return undefined;
    return slot?.exemplars[0] === profile ? slot : open(profile);
  };
  const ruled = verdicts.map((verdict) => ({ ...verdict, slot: ruledSlot(verdict) }));
  // A column that a ruling has displaced from its slot is kept as one of its own.
  return ruled.map((verdict) => {
    const { profile, slot, part } = verdict;
    const rival = ruled.find((other) => other !== verdict && other.slot === slot && rulings.has(other.profile));
    return !slot || !rival || rulings.has(profile) || (part && rival.part)
      ? verdict
      : { ...verdict, slot: open(profile) };
  });
}

/** The source that goes first sets the order of the columns. A whole name must have its slot before its parts come. */
function byPrecedence(a: readonly Profile[], b: readonly Profile[]): number {
  const named = (columns: readonly Profile[]): number => columns.filter(({ name }) => name.words.length > 0).length;
  const wholeness = (columns: readonly Profile[]): number =>
    columns.some(isWholeName) ? 2 : nameParts(columns) ? 0 : 1;
  const rank = (columns: readonly Profile[]): number => (named(columns) === 0 ? -1 : wholeness(columns));
  return rank(b) - rank(a) || named(b) - named(a) || ((a[0]?.source ?? "") < (b[0]?.source ?? "") ? -1 : 1);
}

/** The name that most of the columns have, in `snake_case`; on a tie, the usual name of the thing, or one spelled out. */
function bestName(columns: readonly Profile[]): string {
  const merits = new Map<string, number>();
  for (const profile of columns) {
    const words = wordsOf(profile.column);
    const isOpaque = profile.name.words.length === 0;
    const isLocal = isOpaque || isSerialId(profile);
    const name = [...(isLocal ? wordsOf(profile.source) : []), ...words].join("_") || profile.column;
    const isAbbreviated = words.some((word) => Object.hasOwn(ABBREVIATIONS, word));
    const style = (USUAL_NAMES.has(words.join(" ")) ? 0.5 : 0) - (isAbbreviated ? 0.3 : 0);
    merits.set(name, (merits.get(name) ?? style) + (isOpaque ? 0 : 1));
  }
  return [...merits].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

/** A name that is taken gets its source's name before it. */
function slotName(slots: readonly Slot[], wanted: string, source: string): string {
  const taken = slots.map(({ name }) => name);
  return freeName(wanted, taken) === wanted ? wanted : freeName(`${source}_${wanted}`, taken);
}
