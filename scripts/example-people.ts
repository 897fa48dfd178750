/** A repeatable stream of chances. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 up to 1, by a linear congruential generator's high bits. */
  next(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<T>(options: readonly T[]): T {
    return options[this.between(0, options.length - 1)] as T;
  }

  day(fromYear: number, toYear: number): string {
    return new Date(Date.UTC(this.between(fromYear, toYear), 0, this.between(1, 365))).toISOString().slice(0, 10);
  }
}

export interface Home {
  readonly street: string;
  readonly city: string;
  readonly state: string;
  readonly postcode: string;
}

export interface Person extends Home {
  readonly given: string;
  readonly family: string;
  readonly email: string;
  /** Ten digits, in the range that is set aside for fiction. */
  readonly phone: string;
  readonly born: string;
  readonly since: string;
}

const list = (text: string): string[] => text.trim().split(/\s+/);

const GIVEN_NAMES = list(`
  Aaron Abigail Adrian Aisha Alexander Alice Amara Andrew Anika Anthony Beatrice Benjamin Bianca Caleb Camila Carlos
  Catherine Chloe Christopher Clara Daniel Daria David Deborah Diego Edward Eleanor Elena Elizabeth Emeka Emily Ethan
  Farah Felix Fiona Gabriel Grace Hannah Hassan Helen Hugo Imani Inés Isaac Ivan Jacob James Jasmine Jennifer Jonathan
  José Julia Karim Keiko Laila Leo Lucas Lucía Marcus Margaret Maria Matthew Maya Mei Michael Miriam Nadia Naomi Nicholas
  Nina Noah Olivia Omar Oscar Patricia Paul Priya Rachel Rafael Ravi Rebecca Renée Richard Robert Rosa Ruth Samuel Sarah
  Simon Sofia Stephen Susan Tariq Theresa Thomas Victor Victoria William Yusuf Zoë`);

const FAMILY_NAMES = list(`
  Abbott Acosta Adeyemi Ahmed Alvarez Andersen Archer Bailey Banerjee Barlow Becker Bennett Bianchi Bishop Blake Brennan
  Brooks Burke Calloway Campbell Carver Castillo Chandler Chen Choi Clarke Cohen Coleman Costa Crawford Dalton Delgado
  Desai Diallo Donovan Douglas Dubois Duncan Eriksen Espinoza Farrell Fischer Fleming Fletcher Foster Fujita Gallagher
  García Gibson Goldberg Gómez Graham Greene Gupta Haddad Hale Hansen Harper Hartley Hayes Hoffman Holloway Huang Hughes
  Ibrahim Ingram Iyer Jansen Jennings Jiménez Kaplan Keller Kennedy Khan Kim Kowalski Kramer Lambert Larsen Lawson Lindgren
  López Lowell Maddox Malik Marsh Mendoza Mercer Meyer Moreau Morgan Müller Murphy Nakamura Navarro Nguyen Nolan Novak
  Núñez O'Brien O'Connell Okafor Oliveira Olsen Osborne Owens Palmer Park Patel Pearson Peña Petrov Porter Quinn Rahman
  Ramsey Reed Reyes Rhodes Romano Rossi Rowe Russo Sato Sawyer Schneider Shah Silva Sinclair Singh Sokolov Spencer Stein
  Sullivan Sutton Tanaka Thornton Torres Tran Turner Underwood Vargas Vaughn Wagner Walsh Warner Watanabe Webb Weiss
  Whitaker Winters Wong Wright Yang Yilmaz Young Zhang Zimmerman`);

export const NICKNAMES: Readonly<Record<string, string>> = {
  Alexander: "Alex",
  Andrew: "Andy",
  Benjamin: "Ben",
  Catherine: "Kate",
  Christopher: "Chris",
  Daniel: "Dan",
  Elizabeth: "Liz",
  James: "Jim",
  Jennifer: "Jen",
  Margaret: "Maggie",
  Matthew: "Matt",
  Michael: "Mike",
  Nicholas: "Nick",
  Rebecca: "Becky",
  Robert: "Bob",
  Samuel: "Sam",
  Thomas: "Tom",
  William: "Bill",
};

const STREET_NAMES = list(`
  Alder Aspen Beacon Birch Bridge Canal Cedar Chapel Cherry Chestnut Clover Elm Fairview Forest Garden Granite Harbor
  Hawthorn Highland Juniper Lake Laurel Linden Magnolia Maple Meadow Mill Oak Orchard Pine Prospect Quarry Ridge River
  Spring Spruce Summit Sycamore Walnut Willow`);

export const STREET_TYPES = { Street: "St", Avenue: "Ave", Road: "Rd", Lane: "Ln", Drive: "Dr" } as const;

/** City, state, the start of its postcodes, and its area codes. */
const CITIES = [
  ["Boston", "MA", "021", "617 857"],
  ["Providence", "RI", "029", "401"],
  ["Pittsburgh", "PA", "152", "412 878"],
  ["Baltimore", "MD", "212", "410 443"],
  ["Atlanta", "GA", "303", "404 678"],
  ["Nashville", "TN", "372", "615 629"],
  ["Columbus", "OH", "432", "614 380"],
  ["Madison", "WI", "537", "608"],
  ["Minneapolis", "MN", "554", "612"],
  ["Chicago", "IL", "606", "312 773"],
  ["Kansas City", "MO", "641", "816"],
  ["Austin", "TX", "787", "512 737"],
  ["Denver", "CO", "802", "303 720"],
  ["Tucson", "AZ", "857", "520"],
  ["San Diego", "CA", "921", "619 858"],
  ["Portland", "OR", "972", "503 971"],
  ["Seattle", "WA", "981", "206"],
] as const;

export function unaccented(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/** Now and then, two neighbouring characters near the end change places. */
export function slipped(text: string, dice: Dice, probability: number): string {
  if (text.length < 5 || !dice.chance(probability)) return text;
  const at = text.length - dice.between(2, 3);
  return `${text.slice(0, at)}${text[at + 1]}${text[at]}${text.slice(at + 2)}`;
}

export function inventHome(dice: Dice, inCity?: string): Home {
  const [city, state, area] = CITIES.find(([name]) => name === inCity) ?? dice.pick(CITIES);
  const street = `${dice.between(2, 980)} ${dice.pick(STREET_NAMES)} ${dice.pick(Object.keys(STREET_TYPES))}`;
  return { street, city, state, postcode: `${area}${dice.between(10, 39)}` };
}

export function inventEmail(dice: Dice, { given, family }: Pick<Person, "given" | "family">): string {
  const [first, last] = [given, family].map((name) => unaccented(name).toLowerCase().replace("'", "")) as [
    string,
    string,
  ];
  const number = dice.between(2, 98);
  const user = dice.pick([
    `${first}.${last}`,
    `${first[0]}${last}${number}`,
    `${first}${last[0]}${number}`,
    `${last}.${first}`,
  ]);
  return `${user}@example.${dice.pick(["com", "com", "org", "net"])}`;
}

export function inventPhone(dice: Dice, city: string): string {
  const areas = CITIES.find(([name]) => name === city)?.[3] ?? "202";
  return `${dice.pick(list(areas))}5550${dice.between(100, 199)}`;
}

/** Invented people. Some share a home and a surname, and a few share a whole name, as in any list of customers. */
export function inventPeople(dice: Dice, count: number): Person[] {
  const people: Person[] = [];
  const taken = new Set<string>();
  while (people.length < count) {
    const relative = people.length > 0 && dice.chance(0.07) ? dice.pick(people) : undefined;
    const namesake = !relative && people.length > 0 && dice.chance(0.02) ? dice.pick(people) : undefined;
    const { street, city, state, postcode } = relative ?? inventHome(dice);
    const given = namesake?.given ?? dice.pick(GIVEN_NAMES);
    const family = (relative ?? namesake)?.family ?? dice.pick(FAMILY_NAMES);
    const [email, phone] = [inventEmail(dice, { given, family }), inventPhone(dice, city)];
    const marks = [email, phone, `${given} ${family} ${city}`];
    if (marks.some((mark) => taken.has(mark))) continue;
    for (const mark of marks) taken.add(mark);
    const [born, since] = [dice.day(1948, 2001), dice.day(2018, 2024)];
    people.push({ given, family, street, city, state, postcode, email, phone, born, since });
  }
  return people;
}
