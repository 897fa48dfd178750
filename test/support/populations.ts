/** Invented tables with known answers, one for each kind of data that entity resolution must cope with. */

export interface Population {
  /** By source. Every row has an `id` that is unique over all sources. */
  readonly sources: Record<string, Record<string, string | null>[]>;
  /** Each id's entity. */
  readonly truth: Map<string, number>;
  readonly duplicateFree: string[];
}

type Cells = Record<string, string | null>;

export class Dice {
  constructor(private state: number) {}

  /** Mulberry32. */
  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  below(bound: number) {
    return Math.floor(this.next() * bound);
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  pick<T>(options: ArrayLike<T>): T {
    return options[this.below(options.length)] as T;
  }

  digits(length: number) {
    return Array.from({ length }, () => this.below(10)).join("");
  }

  word() {
    const onsets = [
      "b",
      "br",
      "c",
      "ch",
      "d",
      "f",
      "g",
      "gr",
      "h",
      "k",
      "l",
      "m",
      "n",
      "p",
      "r",
      "s",
      "st",
      "t",
      "th",
      "v",
      "w",
      "z",
    ];
    const syllable = () =>
      this.pick(onsets) +
      this.pick(["a", "e", "i", "o", "u", "ai", "ea"]) +
      this.pick(["", "", "", "n", "ld", "r", "m"]);
    const word = syllable() + syllable() + (this.chance(0.3) ? syllable() : "");
    return word.charAt(0).toUpperCase() + word.slice(1);
  }

  /** Draws from a vocabulary in which a few words are common and most are rare. */
  vocabulary(size: number) {
    const words = Array.from({ length: size }, () => this.word());
    return () => words[Math.floor(8 * (size / 8 + 1) ** this.next() - 8)] as string;
  }

  slip(text: string) {
    const at = this.below(text.length - 1);
    const [first, second] = [text.charAt(at), text.charAt(at + 1)];
    const other = /\d/.test(first) ? this.digits(1) : this.pick("abcdefghiklmnoprstuvw");
    return text.slice(0, at) + this.pick([other + second, second, second + first]) + text.slice(at + 2);
  }

  shuffled<T>(items: readonly T[]) {
    const order = [...items];
    for (let index = order.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [order[index], order[other]] = [order[other] as T, order[index] as T];
    }
    return order;
  }
}

function population(
  dice: Dice,
  records: { entity: number; cells: Cells; source?: string }[],
  duplicateFree: string[] = [],
): Population {
  const made = { sources: {}, truth: new Map(), duplicateFree } as Population;
  for (const [index, { entity, cells, source = "records" }] of dice.shuffled(records).entries()) {
    made.sources[source] ??= [];
    made.sources[source].push({ id: `r${index}`, ...cells });
    made.truth.set(`r${index}`, entity);
  }
  return made;
}

export interface PeopleOptions {
  /** How many records a person has. */
  readonly copies?: (dice: Dice, person: number) => number;
  /** Makes the table's cells from a person's. */
  readonly shape?: (cells: Cells) => Cells;
  readonly seed?: number;
}

/** People who live in households, with slips, gaps and moves. */
export function people(
  count: number,
  { copies = (dice) => dice.pick([1, 1, 1, 2, 2, 3, 4]), shape = (cells) => cells, seed = 1 }: PeopleOptions = {},
) {
  const dice = new Dice(seed);
  const [given, family, road, town] = [
    dice.vocabulary(2000),
    dice.vocabulary(30_000),
    dice.vocabulary(6000),
    dice.vocabulary(400),
  ];
  const home = () => ({
    street: `${1 + dice.below(150)} ${road()} ${dice.pick(["Street", "Road", "Way"])}`,
    town: town(),
    postcode: dice.digits(6),
  });
  const gaps = {
    given_name: 0.01,
    surname: 0.01,
    born: 0.1,
    street: 0.05,
    town: 0.05,
    postcode: 0.1,
    email: 0.4,
    phone: 0.3,
  };
  const records: { entity: number; cells: Cells }[] = [];
  for (let entity = 0; records.length < count; ) {
    const household = { surname: family(), ...home(), phone: `0${dice.digits(10)}` };
    for (let members = dice.pick([1, 1, 2, 3]); members > 0; members--, entity++) {
      const name = given();
      const born = new Date(Date.UTC(1935, 0, 1 + dice.below(26_000))).toISOString().slice(0, 10);
      const person = {
        ...household,
        given_name: name,
        born,
        email: `${name[0]}${household.surname}${dice.digits(3)}@example.org`,
      };
      for (let copy = copies(dice, entity) - 1; copy >= 0; copy--) {
        const now: Record<string, string> = copy > 0 && dice.chance(0.08) ? { ...person, ...home() } : person;
        const written = (value: string) => (copy > 0 && dice.chance(0.1) ? dice.slip(value) : value);
        const cells = Object.entries(gaps).map(([column, gap]) => [
          column,
          dice.chance(gap) ? null : written(now[column] as string),
        ]);
        records.push({ entity, cells: shape(Object.fromEntries(cells)) });
      }
    }
  }
  return population(dice, records.slice(0, count));
}

/** Firms that are known by their name alone, with its legal form written in many ways or left out. */
function organisations(count: number) {
  const dice = new Dice(2);
  const [brand, trade] = [dice.vocabulary(40 * count), dice.vocabulary(40)];
  const forms = [
    ["Limited", "Ltd", "Ltd."],
    ["Incorporated", "Inc", "Inc."],
    ["Corporation", "Corp"],
    ["Company", "Co", "& Co"],
    ["GmbH"],
  ];
  const taken = new Set<string>();
  const records: { entity: number; cells: Cells }[] = [];
  while (records.length < count) {
    const name = [brand(), ...(dice.chance(0.5) ? [brand()] : []), trade()].join(" ");
    if (taken.has(name)) continue;
    taken.add(name);
    const form = dice.pick(forms);
    for (let copy = dice.pick([1, 1, 1, 2, 3, 5]); copy > 0; copy--) {
      const written =
        `${dice.chance(0.1) ? "The " : ""}${dice.chance(0.2) ? dice.slip(name) : name} ${dice.chance(0.3) ? "" : dice.pick(form)}`.trim();
      records.push({ entity: taken.size, cells: { name: dice.chance(0.3) ? written.toUpperCase() : written } });
    }
  }
  return population(dice, records);
}

function papers(dice: Dice) {
  const [term, author, venue] = [dice.vocabulary(3000), dice.vocabulary(1500), dice.vocabulary(25)];
  const some = (least: number, most: number, make: () => string) =>
    Array.from({ length: least + dice.below(most - least + 1) }, make);
  const write = () => ({
    title: some(4, 9, () => term().toLowerCase()),
    authors: some(1, 4, () => `${dice.word()} ${author()}`),
    venue: `Proceedings of ${venue()}`,
    year: String(1990 + dice.below(30)),
  });
  type Paper = ReturnType<typeof write>;
  const exact = (paper: Paper): Cells => ({
    ...paper,
    title: paper.title.join(" "),
    authors: paper.authors.join(", "),
  });
  const cite = (paper: Paper): Cells => ({
    title: paper.title
      .filter(() => dice.chance(0.93))
      .map((word) => (dice.chance(0.06) ? dice.slip(word) : word))
      .join(" "),
    authors: paper.authors
      .slice(0, dice.chance(0.2) ? 1 : 4)
      .map((name) => (dice.chance(0.6) ? name.replace(/^(.)\S+/, "$1.") : name))
      .join(", "),
    venue: dice.chance(0.4)
      ? null
      : paper.venue.replace("Proceedings of", dice.pick(["Proc.", "In", "Proceedings of the"])),
    year: dice.chance(0.4) ? null : paper.year,
  });
  // A third of the papers follow up the one before: the same authors, and half of its title.
  let last = write();
  const next = () => {
    const fresh = write();
    last = dice.chance(0.33)
      ? { ...fresh, authors: last.authors, title: [...last.title.slice(0, 3), ...fresh.title.slice(0, 3)] }
      : fresh;
    return last;
  };
  return { next, exact, cite };
}

/** A small clean catalogue of papers, and a large heap of citations of them and of others. */
function catalogueAndCitations(count: number) {
  const dice = new Dice(3);
  const { next, exact, cite } = papers(dice);
  const records: { entity: number; cells: Cells; source: string }[] = [];
  for (let entity = 0; records.length < count; entity++) {
    const paper = next();
    const listed = dice.chance(0.2);
    if (listed) records.push({ entity, cells: exact(paper), source: "catalogue" });
    for (let copy = dice.pick(listed ? [0, 1, 2, 3, 6, 15] : [1, 1, 1, 2]); copy > 0; copy--)
      records.push({ entity, cells: cite(paper), source: "citations" });
  }
  return population(dice, records, ["catalogue"]);
}

/** Citations as one column of free text, with their parts in any order. */
function freeText(count: number) {
  const dice = new Dice(4);
  const { next, cite } = papers(dice);
  const records: { entity: number; cells: Cells }[] = [];
  for (let entity = 0; records.length < count; entity++) {
    const paper = next();
    for (let copy = dice.pick([1, 1, 2, 3, 8]); copy > 0; copy--) {
      records.push({ entity, cells: { text: dice.shuffled(Object.values(cite(paper)).filter(Boolean)).join(". ") } });
    }
  }
  return population(dice, records);
}

/** Two shops' listings. Products come in families that differ by little more than their model number. */
function products(count: number) {
  const dice = new Dice(5);
  const [brand, kind, feature] = [dice.vocabulary(40), dice.vocabulary(60), dice.vocabulary(500)];
  const records: { entity: number; cells: Cells; source: string }[] = [];
  for (let entity = 0; records.length < count; ) {
    const [maker, what, series] = [brand(), kind(), dice.word().slice(0, 3).toUpperCase()];
    const features = Array.from({ length: 6 }, feature);
    for (let member = dice.pick([1, 2, 4]); member > 0; member--, entity++) {
      const [model, price, own] = [dice.digits(4), 20 + dice.below(900), [...features, feature(), feature()]];
      const list = (source: string, code: string) => {
        const title = [maker, ...own.filter(() => dice.chance(0.4)), what, dice.chance(0.9) ? code : ""]
          .join(" ")
          .trim();
        records.push({
          entity,
          source,
          cells: { title, price: dice.chance(0.4) ? null : (price * (0.9 + dice.next() / 5)).toFixed(2) },
        });
      };
      if (dice.chance(0.8)) list("north", `${series}-${model}`);
      if (dice.chance(0.8)) list("south", `${series}${model}${dice.pick(["", "", "B"])}`);
    }
  }
  return population(dice, records, ["north", "south"]);
}

/** Adverts with a title, a long description and a seller's number. Some are posted again, reworded. */
export function adverts(count: number) {
  const dice = new Dice(6);
  const [term, town] = [dice.vocabulary(8000), dice.vocabulary(200)];
  const words = (length: number) => Array.from({ length }, () => term().toLowerCase());
  const reworded = (text: string[]) => text.map((word) => (dice.chance(0.1) ? term() : word)).join(" ");
  const records: { entity: number; cells: Cells }[] = [];
  for (let entity = 0; records.length < count; entity++) {
    const [title, description, place, seller] = [words(8), words(60 + dice.below(60)), town(), dice.digits(7)];
    for (let copy = dice.pick([1, 1, 2, 3]); copy > 0; copy--) {
      records.push({
        entity,
        cells: { title: reworded(title), description: reworded(description), town: place, seller },
      });
    }
  }
  return population(dice, records);
}

/** The table in one of the first months. In each, 3% of the records arrive, 1% leave and 1% have their first cell edited. */
export function monthOf(whole: Population, month: number): Population {
  const rowsThen = (rows: Cells[]) =>
    rows.flatMap((row, index): Cells[] => {
      const lot = index % 100;
      if ((lot >= 3 * month && lot < 9) || lot >= 100 - month) return [];
      const column = Object.keys(row)[1] as string;
      return lot >= 50 && lot < 50 + month ? [{ ...row, [column]: `${row[column]}s` }] : [row];
    });
  const sources = Object.entries(whole.sources).map(([name, rows]) => [name, rowsThen(rows)]);
  return { ...whole, sources: Object.fromEntries(sources) };
}

export const KINDS = {
  "people in households": (count: number) => people(count),
  "very rare duplicates": (count: number) => people(count, { copies: (dice) => (dice.chance(0.01) ? 2 : 1) }),
  "no duplicates": (count: number) => people(count, { copies: () => 1 }),
  "clusters of hundreds": (count: number) =>
    people(count, { copies: (dice, person) => (person < count / 600 ? 200 + dice.below(300) : dice.pick([1, 2])) }),
  "a name and a birth date": (count: number) =>
    people(count, {
      shape: ({ given_name, surname, born }) => ({
        name: [given_name, surname].filter(Boolean).join(" "),
        born: born ?? null,
      }),
    }),
  "organisation names": organisations,
  "one column of free text": freeText,
  "a clean source and a heap of copies": catalogueAndCitations,
  "products in two shops": products,
} satisfies Record<string, (count: number) => Population>;

/** Precision, recall and F1 over all pairs of records. */
export function pairScores(found: Iterable<readonly [id: string, entity: unknown]>, truth: Population["truth"]) {
  const records = [...found];
  const pairsWithin = (label: (id: string, entity: unknown) => unknown) => {
    const sizes = new Map<unknown, number>();
    for (const [id, entity] of records) sizes.set(label(id, entity), (sizes.get(label(id, entity)) ?? 0) + 1);
    return [...sizes.values()].reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
  };
  const joined = pairsWithin((_, entity) => entity);
  const wanted = pairsWithin((id) => truth.get(id));
  const right = pairsWithin((id, entity) => `${entity} ${truth.get(id)}`);
  return { joined, precision: right / joined, recall: right / wanted, f1: (2 * right) / (joined + wanted) };
}
