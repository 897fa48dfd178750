import type { Chance } from "./chance";

export type Cell = string | number | null;

export function times<T>(count: number, make: (place: number) => T): T[] {
  return Array.from({ length: count }, (_, place) => make(place));
}

export function keyValues(chance: Chance, thing: string, rows: number, areSerials: boolean): Cell[] {
  const start = chance.pick([100, 1000, 5000, 10_000]) + chance.below(2) * chance.below(900);
  const prefix =
    chance.pick([thing.slice(0, 3), thing.slice(0, 4), thing.slice(0, 1)]).toUpperCase() + chance.pick(["-", ""]);
  let last = 0;
  const kinds = {
    serial: () => times(rows, (place) => place + 1),
    gappy: () => times(rows, () => (last += chance.percent(80) ? 1 : chance.between(2, 4))),
    offset: () => times(rows, (place) => start + place),
    sparse: () => chance.distinct(rows, () => chance.between(10_000, 99_999)),
    prefixed: () => times(rows, (place) => prefix + String(place + 1).padStart(4, "0")),
    letters: () => chance.distinct(rows, () => chance.word(rows < 20 ? 1 : 3).toUpperCase()),
    random: () => chance.distinct(rows, () => times(3, () => chance.below(2 ** 24).toString(16)).join("-")),
  };
  const weights = { serial: 8, gappy: 2, offset: 2, sparse: 1, prefixed: 4, letters: 2, random: 1 };
  return kinds[areSerials && chance.percent(90) ? "serial" : chance.weighted(weights)]();
}

/** Draws from a key evenly, or mostly from its start, or from a part of it; some draws are null, and some are orphans. */
export function references(chance: Chance, keys: readonly Cell[], rows: number): Cell[] {
  const manner = chance.weighted({ even: 6, skewed: 2, part: 2 });
  const from = chance.percent(50) ? 0 : chance.below(Math.ceil(keys.length / 3));
  const pool =
    manner === "part"
      ? keys.slice(from, from + Math.max(2, Math.ceil((keys.length * chance.between(25, 70)) / 100)))
      : keys;
  const [nulls, orphans] = [chance.percent(20) ? chance.between(2, 40) : 0, chance.percent(18) && keys.length > 20];
  const strays = times(Math.ceil(Math.min(rows, pool.length) / chance.pick([6, 12, 25])), (place) =>
    typeof keys[0] === "number" ? 900_000 + place : `${keys[0]}9${place}`,
  );
  return times(rows, () => {
    if (chance.percent(nulls)) return null;
    if (orphans && chance.percent(12)) return chance.pick(strays);
    return pool[manner === "skewed" ? chance.below(chance.below(pool.length) + 1) : chance.below(pool.length)] ?? null;
  });
}

/** The same keys as another system would write them. */
export function respelled(chance: Chance, cells: readonly Cell[], thing: string): Cell[] {
  const isNumber = cells.some((cell) => typeof cell === "number");
  const spellings: ((text: string) => string)[] = isNumber
    ? [(text) => text.padStart(7, "0"), (text) => `${thing.slice(0, 4).toUpperCase()}-${text}`]
    : [(text) => text.toLowerCase(), (text) => `${text}  `, (text) => text.replace(/^[A-Z]+-?0+/, "")];
  const spelling = chance.pick(spellings);
  return cells.map((cell) => (cell === null ? null : spelling(String(cell))));
}

export function smallNumbers(chance: Chance, rows: number): Cell[] {
  const [least, most] = [
    chance.pick([0, 1, 1, 1]),
    chance.pick([3, 4, 5, 7, 10, 12, 20, 30, 50, 100, chance.between(3, 400)]),
  ];
  const isSkewed = chance.percent(40);
  return times(rows, () => chance.between(least, isSkewed ? chance.between(least, most) : most));
}

export function labels(chance: Chance, rows: number): string[] {
  return chance.distinct(rows, () =>
    `${chance.word()} ${chance.word()}`.replace(/\b\w/g, (letter) => letter.toUpperCase()),
  );
}
