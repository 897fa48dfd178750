// Writes examples/customers: `npx tsx scripts/example-customers.ts`.
import { fileURLToPath } from "node:url";
import { draftNodes } from "@/core/draft";
import { csvText, writeExample } from "./example-files";
import {
  Dice,
  inventEmail,
  inventHome,
  inventPeople,
  inventPhone,
  NICKNAMES,
  type Person,
  STREET_TYPES,
  slipped,
  unaccented,
} from "./example-people";

const PEOPLE = 640;

/** One system's export: whom it knows, and its own way of writing them down. */
interface Exporter {
  readonly key: string;
  id(serial: number): string;
  /** The chances that a person is in it, and that they are in it twice. */
  readonly coverage: number;
  readonly repeats: number;
  row(person: Person, dice: Dice): Record<string, string>;
}

const EXPORTERS: Readonly<Record<string, Exporter>> = {
  crm: {
    key: "customer_id",
    id: (serial) => `C-${10000 + serial}`,
    coverage: 0.75,
    repeats: 0.02,
    row: (person, dice) => ({
      name: `${person.given} ${slipped(person.family, dice, 0.01)}`,
      email: dice.chance(0.1) ? "" : person.email,
      phone: dice.chance(0.08) ? "" : laidOut(person.phone, "($1) $2-$3"),
      street: person.street,
      city: person.city,
      state: person.state,
      postcode: person.postcode,
      birth_date: dice.chance(0.1) ? "" : person.born,
      customer_since: person.since,
    }),
  },
  shop: {
    key: "Account No",
    id: (serial) => String(500200 + 7 * serial),
    coverage: 0.62,
    repeats: 0.06,
    row(person, dice) {
      const home = dice.chance(0.07) ? inventHome(dice, person.city) : person;
      return {
        "First Name": (dice.chance(0.4) && NICKNAMES[person.given]) || slipped(unaccented(person.given), dice, 0.03),
        Surname: slipped(unaccented(person.family), dice, 0.05),
        "E-mail": dice.chance(0.12) ? inventEmail(dice, person) : person.email,
        Tel: dice.chance(0.2)
          ? ""
          : laidOut(dice.chance(0.06) ? inventPhone(dice, person.city) : person.phone, "$1-$2-$3"),
        "Addr.": home.street.replace(/\w+$/, (type) => STREET_TYPES[type as keyof typeof STREET_TYPES]),
        Town: slipped(home.city, dice, 0.02),
        ZIP: home.postcode,
        "Loyalty Tier": ["Bronze", "Bronze", "Silver", "Gold"][Number(person.phone) % 4] ?? "",
      };
    },
  },
  helpdesk: {
    key: "ref",
    id: (serial) => `HD${String(serial).padStart(4, "0")}`,
    coverage: 0.45,
    repeats: 0.03,
    row: (person, dice) => ({
      contact_name: `${slipped(person.family, dice, 0.06)}, ${person.given}`,
      mail: dice.chance(0.3) ? "n/a" : person.email.toUpperCase(),
      mobile: dice.chance(0.3) ? "" : laidOut(slipped(person.phone, dice, 0.04), "$1.$2.$3"),
      location: dice.chance(0.1) ? "unknown" : person.city.toUpperCase(),
      dob: dice.chance(0.35) ? "" : person.born,
    }),
  },
  events: {
    key: "badge",
    id: (serial) => `B${2000 + serial}`,
    coverage: 0.35,
    repeats: 0,
    row: (person, dice) => ({
      full_name: `${(dice.chance(0.3) && NICKNAMES[person.given]) || person.given} ${person.family}`,
      email_address: dice.chance(0.15) ? "" : dice.chance(0.1) ? inventEmail(dice, person) : person.email,
      street_address: dice.chance(0.4) ? "" : person.street,
      postal_code: dice.chance(0.15) ? "" : person.postcode,
      // It looks like the CRM's `customer_since`, but only a person can know that it is not.
      attended: dice.day(2022, 2024),
    }),
  },
};

function laidOut(phone: string, layout: string): string {
  return phone.replace(/(...)(...)(....)/, layout);
}

const GUIDE = `Four exports that disagree become one row for each customer.

1. Press Run, and answer the questions.
2. Click "golden", then a cell, to see where it came from.
3. Download the table.`;

export interface Example {
  /** By path inside the example's folder. */
  readonly files: Readonly<Record<string, string>>;
  /** The person behind each record. */
  readonly truth: readonly { readonly source: string; readonly key: string; readonly person: Person }[];
}

export function exampleCustomers(seed = 1): Example {
  const dice = new Dice(seed);
  const people = inventPeople(dice, PEOPLE);
  const files: Record<string, string> = {};
  const truth: Example["truth"][number][] = [];
  for (const [source, exporter] of Object.entries(EXPORTERS)) {
    const records = people
      .filter(() => dice.chance(exporter.coverage))
      .flatMap((person) => (dice.chance(exporter.repeats) ? [person, person] : person))
      .map((person) => ({ person, place: dice.next() }))
      .sort((a, b) => a.place - b.place)
      .map(({ person }, index) => ({ source, key: exporter.id(index + 1), person }));
    const rows = records.map(({ key, person }) => ({ [exporter.key]: key, ...exporter.row(person, dice) }));
    files[`sources/${source}.csv`] = csvText(rows);
    truth.push(...records);
  }

  const keys = Object.fromEntries(Object.entries(EXPORTERS).map(([source, { key }]) => [source, key]));
  const nodes = draftNodes({ path: "sources" }, "output/customers.csv").map((node) =>
    node.type === "read-folder" ? { ...node, config: { ...node.config, keys } } : node,
  );
  const notes = [{ id: "guide", text: GUIDE, position: { x: 648, y: 210 }, size: { width: 600, height: 130 } }];
  files["pipeline.json"] = `${JSON.stringify({ version: 1, name: "Customers", nodes, notes }, null, 2)}\n`;
  return { files, truth };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeExample("customers", exampleCustomers().files);
