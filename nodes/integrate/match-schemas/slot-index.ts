import type { Profile } from "./profile";
import type { Slot } from "./scoring";

/** Up to this many slots, a source is compared with all of them. */
const FEW_SLOTS = 150;
const SLOTS_A_COLUMN = 12;
const INDEXED_VALUES = 64;
/** A clue that this many slots share tells them apart no longer. */
const MOST_SLOTS_A_CLUE = 50;

/** An inverted index of a proposed target, so that a folder of unrelated tables is not compared all with all. */
export class SlotIndex {
  private readonly slots = new Set<Slot>();
  private readonly byClue = new Map<string | number, Set<Slot>>();

  add(slot: Slot, profile: Profile): void {
    this.slots.add(slot);
    for (const [clue] of cluesOf(profile)) {
      const holders = this.byClue.get(clue) ?? new Set();
      if (holders.size < MOST_SLOTS_A_CLUE) this.byClue.set(clue, holders.add(slot));
    }
  }

  /** The slots worth comparing with these columns: those that share the most names, meanings and values with one. */
  shortlist(columns: readonly Profile[]): Slot[] {
    if (this.slots.size <= FEW_SLOTS) return [...this.slots];
    const likeliest = columns.flatMap((column) => {
      const hits = new Map<Slot, number>();
      for (const [clue, weight] of cluesOf(column)) {
        const holders = this.byClue.get(clue) ?? new Set();
        for (const slot of holders) hits.set(slot, (hits.get(slot) ?? 0) + weight / holders.size);
      }
      return [...hits].sort((a, b) => b[1] - a[1]).slice(0, SLOTS_A_COLUMN);
    });
    return [...new Set(likeliest.map(([slot]) => slot))];
  }
}

function cluesOf({ column, name, sample }: Profile): (readonly [clue: string | number, weight: number])[] {
  const terms = [...name.words, ...name.phrases].flatMap(({ text, meanings }) => [text, ...meanings]);
  const values = sample.sketch.slice(0, INDEXED_VALUES);
  return [
    ...[column, ...terms].map((term) => [term, 1] as const),
    ...values.map((hash) => [hash, 2 / values.length] as const),
  ];
}
