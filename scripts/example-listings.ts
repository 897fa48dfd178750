import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Pipeline } from "@/core/pipeline";
import { Dice } from "./example-people";

// Invents estate agents' listings: `npx tsx scripts/example-listings.ts` rewrites examples/listings.

export interface Listing {
  readonly reference: string;
  readonly street: string;
  readonly town: string;
  readonly postcode: string;
  readonly price: number;
  readonly bedrooms: number;
  readonly crime_rank: number | null;
}

type Place = Pick<Listing, "street" | "town" | "postcode" | "crime_rank">;
type Field = Exclude<keyof Listing, "crime_rank">;

const words = (text: string): string[] => text.trim().split(/\s+/);

const TOWNS = words("Ashmere Brackwell Cindersby Dunholt Elmstow Farrowdale Greywick Hollinby Ivelford Kestrelby");
const STREET_STARTS =
  words(`Alder Barley Birch Clover Copper Crow Fern Flint Fox Hazel Heron Holly Lark Linden Maple Marl
  Mill Moss Otter Plover Reed Rook Rowan Sedge Slate Sorrel Teal Thorn Willow Wren`);
const STREET_ENDS = words("bank brook croft field gate hill lea mead ridge wood");
const ROADS = words("Road Street Lane Avenue Close Drive");
const LETTERS = [..."ABDEFGHJLNPRSTUWXYZ"];

const HEADINGS: Record<Field, readonly string[]> = {
  reference: ["ref", "Reference", "listing_ref"],
  street: ["Address", "street_name", "Road"],
  town: ["City", "town", "Locality"],
  postcode: ["Postcode", "post_code", "ZIP"],
  price: ["Price", "asking_price", "Cost"],
  bedrooms: ["Beds", "bedroom_count", "Bedrooms"],
};

const pounds = (price: number): string => `£${price.toLocaleString("en-US")}`;

/** The ways in which agents write a field. Each keeps to one. */
const FORMATS: Partial<Record<Field, readonly ((listing: Listing, dice: Dice) => string)[]>> = {
  street: [
    ({ street }) => street,
    ({ street }, dice) => `${dice.between(1, 99)} ${street}`,
    ({ street, postcode }) => `${street}, ${postcode.split(" ")[0]}`,
    ({ street }, dice) => `Flat ${dice.between(1, 20)}, ${street}`,
  ],
  price: [({ price }) => String(price), ({ price }) => pounds(price), ({ price }) => `Offers over ${pounds(price)}`],
  bedrooms: [({ bedrooms }) => String(bedrooms), ({ bedrooms }) => `${bedrooms} bed`],
};

/** This agent gives the deposit where the others give the price. Only a person can know. */
export const MISLEADING_AGENT = "agent_2";

function inventPlaces(dice: Dice, size: number): Place[] {
  const places = new Map<string, Place>();
  while (places.size < size) {
    const town = dice.pick(TOWNS);
    const postcode = `Q${town[0]}${dice.between(1, 30)} ${dice.between(1, 9)}${dice.pick(LETTERS)}${dice.pick(LETTERS)}`;
    const street = `${dice.pick(STREET_STARTS)}${dice.pick(STREET_ENDS)} ${dice.pick(ROADS)}`;
    // Nobody publishes the ranks of the last town.
    places.set(postcode, { street, town, postcode, crime_rank: town === TOWNS.at(-1) ? null : dice.between(1, 32000) });
  }
  return [...places.values()];
}

function csv(rows: readonly (readonly (string | number | null)[])[]): string {
  const cell = (value: string | number | null): string =>
    String(value).includes(",") ? `"${value}"` : `${value ?? ""}`;
  return rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
}

/** Now and then a town is missing, misspelt or simply another. */
function writtenTown(town: string, dice: Dice): string {
  if (dice.chance(0.07)) return "";
  if (dice.chance(0.08)) return `${town.slice(0, 2)}${town[3]}${town[2]}${town.slice(4)}`;
  return dice.chance(0.04) ? dice.pick(TOWNS) : town;
}

/** Every fifth agent gives no town, and every seventh no real headings. */
function agentFile(number: number, listings: readonly Listing[], dice: Dice): string {
  const fields = (Object.keys(HEADINGS) as Field[]).filter((field) => field !== "town" || number % 5 !== 0);
  const headings = fields.map((field, at) => (number % 7 === 0 ? `field_${at + 1}` : dice.pick(HEADINGS[field])));
  const rows = listings.map((listing) => {
    const price = `agent_${number}` === MISLEADING_AGENT ? listing.price / 10 : listing.price;
    const written = { ...listing, price, town: writtenTown(listing.town, dice) };
    const cells = fields.map((field) => {
      const formats = FORMATS[field] ?? [];
      return formats[number % formats.length]?.(written, dice) ?? written[field];
    });
    return [...cells, dice.pick(["Garden", "Garage", "No chain", "Newly built", "Needs work"])];
  });
  return csv([[...headings, "feature"], ...rows]);
}

export interface Listings {
  /** By path inside the example's folder. */
  readonly files: Readonly<Record<string, string>>;
  /** The right row for each listing, by its reference. */
  readonly truth: ReadonlyMap<string, Listing>;
}

export function inventListings({ agents = 8, listingsEach = 70, postcodes = 500 } = {}): Listings {
  const dice = new Dice(1);
  const places = inventPlaces(dice, postcodes);
  let serial = 0;
  const listing = (): Listing => {
    const { crime_rank, ...place } = dice.pick(places);
    const reference = `H${String(++serial).padStart(6, "0")}`;
    return { reference, ...place, price: 1000 * dice.between(110, 520), bedrooms: dice.between(1, 5), crime_rank };
  };
  const examples = Array.from({ length: 15 }, listing);
  const ranks = (towns: readonly string[]): string =>
    csv([
      ["pcd", "crime_rank", "households"],
      ...places
        .filter(({ town }) => towns.includes(town))
        .map(({ postcode, crime_rank }) => [postcode, crime_rank, dice.between(8, 60)]),
    ]);
  const files: Record<string, string> = {
    "wanted.csv": csv([Object.keys(examples[0] ?? {}), ...examples.map(Object.values)]),
    "addresses.csv": csv([
      ["postcode", "street_name", "city"],
      ...places.map((at) => [at.postcode, at.street, at.town]),
    ]),
    "sources/crime_north.csv": ranks(TOWNS.slice(0, 5)),
    "sources/crime_south.csv": ranks(TOWNS.slice(5, -1)),
  };
  const truth = new Map<string, Listing>();
  for (let number = 1; number <= agents; number++) {
    const listings = Array.from({ length: listingsEach }, listing);
    for (const each of listings) truth.set(each.reference, each);
    files[`sources/agent_${number}.csv`] = agentFile(number, listings, dice);
  }
  return { files, truth };
}

const GUIDE = `Run, and look at "homes". Then improve it, and run after each step:

1. Connect "addresses" to its input "reference". Streets and towns come right.
2. Under Priorities, add your own criterion: price < 300000.
3. One agent gives deposits for prices. Click two or three, and mark them wrong.`;

export const PIPELINE: Pipeline = {
  version: 1,
  name: "Property listings",
  nodes: [
    { id: "sources", type: "read-folder", config: { path: "sources" }, position: { x: 0, y: 0 } },
    { id: "wanted", type: "read-file", config: { path: "wanted.csv" }, position: { x: 0, y: 160 } },
    { id: "addresses", type: "read-file", config: { path: "addresses.csv" }, position: { x: 0, y: 300 } },
    {
      id: "homes",
      type: "wrangle",
      inputs: { sources: "sources", target: "wanted" },
      config: { size: 150, questions: 0 },
      position: { x: 300, y: 0 },
    },
    {
      id: "out",
      type: "write-file",
      inputs: { table: "homes" },
      config: { path: "output/homes.csv" },
      position: { x: 600, y: 0 },
    },
  ],
  notes: [{ id: "guide", text: GUIDE, position: { x: 300, y: 220 }, size: { width: 520, height: 150 } }],
};

export function exampleListings(): Listings {
  const { files, truth } = inventListings();
  return { files: { ...files, "pipeline.json": `${JSON.stringify(PIPELINE, null, 2)}\n` }, truth };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, content] of Object.entries(exampleListings().files)) {
    const path = join("examples/listings", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
