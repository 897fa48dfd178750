import { randomBelow } from "@/algorithms/hashing";

const SYLLABLES =
  "ba be bo da de di fa fo ga gu ha ka ke ko la le li lo ma me mi mo na ne no pa pe ra re ri ro sa se so ta te ti to va ve wi za".split(
    " ",
  );

/** A repeatable source of random choices. */
export class Chance {
  readonly below: (bound: number) => number;

  constructor(seed: number) {
    this.below = randomBelow(seed);
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  percent(share: number): boolean {
    return this.below(100) < share;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** One of the keys, as often as its weight says. */
  weighted<Key extends string>(weights: Readonly<Record<Key, number>>): Key {
    return this.pick(Object.entries<number>(weights).flatMap(([key, weight]) => Array<Key>(weight).fill(key as Key)));
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.below(2 ** 30) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  word(syllables = this.between(2, 4)): string {
    return Array.from({ length: syllables }, () => this.pick(SYLLABLES)).join("");
  }

  /** `count` different values. */
  distinct<T>(count: number, make: () => T): T[] {
    const made = new Set<T>();
    while (made.size < count) made.add(make());
    return [...made];
  }
}
