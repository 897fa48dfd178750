import type { Chance } from "./chance";

const list = (text: string): string[] => text.split(", ");

export const THINGS = list(
  "patient, ward, clinic, visit, drug, prescription, vessel, port, voyage, container, carrier, depot, route, vehicle, " +
    "driver license, trip, fare, station, course, lesson, campus, building, exam, grant, project, task, ticket, sprint, " +
    "policy, claim, broker, branch, loan, payment, merchant, terminal, field, crop, harvest, farm, sensor, reading, " +
    "alarm, plant, machine, work order, spare part, book, publisher, library, shelf, hotel, booking, guest, venue, " +
    "event, team, league, match, recipe, ingredient, menu, film, studio, screening, permit, parcel, district, " +
    "inspection, donor, campaign, pledge, contract, vendor, cost centre, asset, asset type, payment method, " +
    "claim status, event category, department, warehouse, subscription, channel, currency, language",
);
export const STAFF = list("employee, staff, user, worker, person, member");
export const ROLES = list(
  "manager id, owner id, created by, approved by, assigned to, account rep id, reviewer, supervisor id, clerk no",
);
export const KIN = list("parent id, parent, previous id, replaces, successor id, root id");
export const STAFF_KIN = list("manager id, supervisor, boss id, mentor id, reports to");
const QUALIFIERS = list("origin, home, primary, default, billing, target, last, preferred");
/** Things that have no table. */
export const ABSENT = list(
  "status, type, batch, external, legacy, source, tenant, colour, reason, session, zone, tax, lot, serial",
);
export const MEASURES = list(
  "quantity, age, rating, level, priority, units sold, item count, score, capacity, duration, year, month, rank",
);
/** Numbers whose names a word list would not know. */
export const NUMBERS = list(
  "floor, doors, lane, seats, retries, gear, pages, beds, goals, nights, dose, speed, extension, bay, clicks",
);
const ALIASES = list("sponsor, holder, payer, origin, destination, host, subject, provider, target, site");
const VERBS = list("handled via, sent to, belongs to, made by, held at, filed under");

/** How one schema's authors spell names. */
export class Convention {
  private readonly casing: "snake" | "pascal" | "upper" | "glued";
  private readonly mark: string;
  private readonly isPlural: boolean;
  private readonly tablePrefix: string;
  private readonly hasBareIds: boolean;
  /** Every name is a number, as when headers were lost. */
  readonly isOpaque: boolean;

  constructor(private readonly chance: Chance) {
    this.casing = chance.weighted({ snake: 10, pascal: 5, upper: 3, glued: 2 });
    this.mark = chance.weighted({ id: 7, key: 2, no: 1 });
    this.isPlural = chance.percent(50);
    this.tablePrefix = chance.pick(["", "", "", "", "dim ", "tbl "]);
    this.hasBareIds = chance.percent(45);
    this.isOpaque = chance.percent(12);
  }

  table(thing: string, place: number): string {
    if (this.isOpaque) return `t${place}`;
    const plural = thing.replace(/([^aeiou])y$/, "$1ie").replace(/(s|ch|sh|x)$/, "$1e");
    return this.spell(this.tablePrefix + (this.isPlural ? `${plural}s` : thing), true);
  }

  column(words: string, place: number): string {
    return this.isOpaque ? `col${place}` : this.spell(words, false);
  }

  key(thing: string, isCode: boolean): string {
    const mark = isCode && this.chance.percent(60) ? "code" : this.mark;
    return this.hasBareIds ? mark : `${thing} ${mark}`;
  }

  marked(thing: string): string {
    return `${thing} ${this.chance.percent(75) ? this.mark : this.chance.pick(["code", "no", "ref"])}`;
  }

  /** A name for a reference to a thing, which is not always a helpful one. */
  reference(thing: string): string {
    const { chance } = this;
    const head = thing.split(" ").at(-1) ?? thing;
    const names = {
      plain: `${thing} ${this.mark}`,
      qualified: this.marked(`${chance.pick(QUALIFIERS)} ${thing}`),
      clipped: this.marked(head.length > 5 ? head.slice(0, 4) : head),
      consonants: this.marked(head.replace(/(?<=.)[aeiou]/g, "")),
      bare: thing,
      phrase: `${head.replace(/(?<=.{4})(ing|er|ment|ion|e)$/, "")} ${chance.pick(["via", "of", "used"])}`,
      alias: this.marked(chance.pick(ALIASES)),
      verb: chance.pick(VERBS),
      numbered: `ref${chance.below(9)}`,
    };
    return names[
      chance.weighted({
        plain: 60,
        qualified: 8,
        clipped: 5,
        consonants: 3,
        bare: 7,
        phrase: 3,
        alias: 8,
        verb: 3,
        numbered: 3,
      })
    ];
  }

  private spell(words: string, isTable: boolean): string {
    if (this.casing === "pascal") return words.replace(/(?:^| )(.)/g, (_, letter: string) => letter.toUpperCase());
    if (this.casing === "glued" && !isTable) return words.replace(/ (?=\S+$)/, "").replaceAll(" ", "_");
    const snake = words.replaceAll(" ", "_");
    return this.casing === "upper" ? snake.toUpperCase() : snake;
  }
}
