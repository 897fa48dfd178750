import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { buildGraph } from "@/nodes/discover/graph/build-graph";
import { explained, rankHits } from "@/nodes/discover/hits/rank";
import { whyFound } from "@/nodes/discover/hits/report";
import { Kinship } from "@/nodes/discover/kinship";
import { profileTable } from "@/nodes/discover/profile/profile-tables";
import { indexContents } from "@/nodes/discover/search/contents";
import { Lexicon } from "@/nodes/discover/search/lexicon";
import { Searcher } from "@/nodes/discover/search/searcher";
import { SEARCH_SIDES, searchOptions } from "@/nodes/discover/search/settings";
import { Shelf } from "@/nodes/discover/search/shelf";
import { ValueIndex } from "@/nodes/discover/search/value-index";
import { HAULIER } from "../../support/depots";
import { Lab } from "../../support/lab";

const stored = (lab: Lab) => Promise.all(Object.entries(HAULIER).map(([name, rows]) => lab.table(name, rows)));

let indexed: Promise<{ shelf: Shelf; kinship: Kinship }>;

async function index() {
  const lab = new Lab();
  const tables = await stored(lab);
  const profiles = [];
  for (const table of tables) profiles.push(await withDatabase(lab.store, (session) => profileTable(session, table)));
  const shelf = await Shelf.of(tables, (_, place) => profiles[place]);
  return { shelf, kinship: new Kinship(shelf.summaries, buildGraph(profiles)) };
}

async function search(query: string, { rankBy = "coverage", notes = [], ...options } = {}) {
  indexed ??= index();
  const { shelf, kinship } = await indexed;
  return rankHits(
    new Searcher(shelf, kinship, notes).search(query, searchOptions.parse(options)),
    SEARCH_SIDES,
    rankBy,
  ).map(explained);
}

const names = (hits) => hits.map(({ table }) => table);

describe("the searcher", () => {
  test.each([
    ["depot", "depots", 'The table is called "depots" ("depots" is a form of "depot").'],
    ["opening", "depots", 'A column is called "opened" ("opened" is a form of "opening").'],
    ["paylaod", "vans", 'A column is called "payload" ("payload" is spelt much like "paylaod").'],
    ["payl", "vans", 'A column is called "payload" ("payload" contains "payl").'],
    ["city", "depots", 'A column is called "town" ("town" can mean "city").'],
    ["zipcode", "staff", 'A column is called "zipCode".'],
    ["lastName", "temps", 'A column is called "last_name".'],
    ["SAO", "depots", 'Column "town" holds "São Paulo".'],
    ["Leads", "depots", 'Column "town" holds "Leeds" ("leeds" is spelt much like "leads").'],
    ["mc adam", "staff", 'Column "surname" holds "McAdam".'],
    ["new haven", "depots", 'Column "town" holds "New Haven".'],
    ["1996", "depots", 'Column "opened" holds "1996".'],
  ])("%s finds %s, and says why", async (query, table, why) => {
    const [best] = await search(query);
    expect([best.table, best.reasons[0].text, best.coverage]).toEqual([table, why, 1]);
  });

  test.each(["1997", "T999", "country", "zebra", "", "?!"])("%j finds nothing", async (query) => {
    expect(await search(query)).toEqual([]);
  });

  test("widens to columns that hold the same values under another name, on the side of values", async () => {
    const [depots, vans] = await search("depots");
    expect([Object.keys(depots.sides), Object.keys(vans.sides)]).toEqual([["name"], ["value"]]);
    expect(whyFound(vans)).toBe('Column "home" shares its values with "code" of "depots".');
    expect(names(await search("depots", { widen: false }))).toEqual(["depots"]);
    expect(names(await search("email", { within: "names" }))).toEqual(["temps"]);
    expect(names(await search("email", { within: "values" }))).toContain("staff");
  });

  test("ranks by coverage or by certainty", async () => {
    const query = "trips of leeds town";
    expect(names(await search(query, { widen: false }))).toEqual(["depots", "trips"]);
    expect(names(await search(query, { widen: false, rankBy: "certainty" }))).toEqual(["trips", "depots"]);
  });

  test("finds descriptions and tags, but not those of a column that is gone", async () => {
    const notes = [
      { table: "vans", column: null, description: "The leased fleet", tags: [] },
      { table: "staff", column: "reach", description: "", tags: ["personal data"] },
      { table: "trips", column: "gone", description: "leased", tags: [] },
    ];
    expect((await search("lease", { notes })).map(whyFound)[0]).toContain('The table has "leased" in its description');
    expect(names(await search("lease", { notes, widen: false }))).toEqual(["vans"]);
    expect(whyFound((await search("personal", { notes }))[0])).toBe('Column "reach" is tagged "personal data".');
  });

  test("takes any text", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: "binary", maxLength: 18 }), async (query) => {
        for (const { certainty, coverage } of await search(query)) expect(certainty * coverage).toBeGreaterThan(0);
      }),
    );
  });
});

test("the lexicon finds a word through any one slip", () => {
  const letter = fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz");
  const slips = [
    (word, at) => word.slice(0, at) + word.slice(at + 1),
    (word, at, other) => word.slice(0, at) + other + word.slice(at),
    (word, at, other) => word.slice(0, at) + other + word.slice(at + 1),
    (word, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  ];
  const words = fc.string({ unit: letter, minLength: 5, maxLength: 14 });
  fc.assert(
    fc.property(words, fc.nat(), letter, fc.constantFrom(...slips), (word, at, other, slip) => {
      const lexicon = new Lexicon();
      lexicon.add(word);
      const found = lexicon.variants(slip(word, at % (word.length - 1), other), { isKnown: false, asPart: "never" });
      expect(found.map((variant) => variant.word)).toEqual([word]);
    }),
  );
});

test("a shelf asks only for the profiles of new and changed tables", async () => {
  const lab = new Lab();
  const [a, b, changed] = await Promise.all([
    lab.table("a", [{ x: "one" }]),
    lab.table("b", [{ x: "two" }]),
    lab.table("b", [{ x: "three" }]),
  ]);
  const asked = [];
  const profileOf = (table) => {
    asked.push(table);
    return withDatabase(lab.store, (session) => profileTable(session, table));
  };
  const shelf = await Shelf.of([a, changed], profileOf, await Shelf.of([a, b], profileOf));
  expect(asked).toEqual([a, b, changed]);
  const searcher = new Searcher(shelf, new Kinship(shelf.summaries));
  expect(["one", "two", "three"].map((word) => names(searcher.search(word, searchOptions.parse({}))))).toEqual([
    ["a"],
    [],
    ["b"],
  ]);
});

test("a column that the index has no room for is left to be scanned", async () => {
  const lab = new Lab();
  const table = await lab.table("depots", HAULIER.depots);
  const profile = await withDatabase(lab.store, (session) => profileTable(session, table));
  const sampled = (index: ValueIndex, room: number) =>
    indexContents(profile, profile, index, room).sampled.map(({ column }) => column);
  expect(sampled(new ValueIndex(), 1000)).toEqual([]);
  expect(sampled(new ValueIndex(), 100)).toEqual(["town"]);
  expect(sampled(new ValueIndex(6), 1000)).toEqual(["code", "town"]);
});

test("the node finds a value anywhere in a column too large or too wordy to index", async () => {
  const lab = new Lab();
  const query = sql`
    select 'guest' || n as guest, n as serial, 3 * n as thirds, if(n = 7, repeat('and so on ', 50) || 'Zürich', null) as remark
    from range(30000) as rows(n)`;
  const tables = [await withDatabase(lab.store, (session) => session.tables.write(query, { name: "visits" }))];
  const { report } = await lab.run("search", {
    inputs: { tables },
    settings: { query: "guest29871 zurich 20011 60003 60004" },
  });
  expect(report.hits[0].coverage).toBe(0.8);
  expect(report.hits[0].reasons.map(({ column, word }) => `${column} ${word}`).sort()).toEqual([
    "guest guest29871",
    "remark Zürich",
    "serial 20011",
    "thirds 60003",
  ]);
});

test("searches give collections that compose, and keep their reasons", async () => {
  const lab = new Lab();
  const tables = await stored(lab);
  const left = await lab.run("search", { inputs: { tables }, settings: { query: "plate" } });
  const right = await lab.run("search", { inputs: { tables }, settings: { query: "depots" } });
  expect(await right.rows("hits")).toMatchObject([
    { rank: 1, table: "depots", name_rank: 1, value_rank: null, why: 'The table is called "depots".' },
    { rank: 2, table: "vans", name_rank: null, value_rank: 1 },
  ]);
  const inputs = {
    left: left.tables.tables,
    right: right.tables.tables,
    left_hits: left.table("hits"),
    right_hits: right.table("hits"),
  };
  const combine = (operation: string) => lab.run("combine-collections", { inputs, settings: { operation } });
  const kept = async (operation: string) => (await combine(operation)).tables.tables.map(({ name }) => name);

  expect(await kept("union")).toEqual(["vans", "depots", "trips"]);
  expect(await kept("difference")).toEqual(["trips"]);
  expect(await (await combine("intersection")).rows("hits")).toMatchObject([
    {
      table: "vans",
      coverage: 1,
      why: 'A column is called "plate". Column "home" shares its values with "code" of "depots".',
    },
  ]);
  await expect(lab.run("combine-collections", { inputs: { ...inputs, left_hits: tables[0] } })).rejects.toThrow(
    '"depots" lacks',
  );
});

test("find-similar gives the tables to join and those to stack", async () => {
  const lab = new Lab();
  const tables = await stored(lab);
  const similar = async (settings: object, more = {}) =>
    (await lab.run("find-similar", { inputs: { tables, ...more }, settings })).report.hits;

  expect((await similar({ table: "vans", use: "join" })).map(whyFound).sort()).toEqual([
    '"home" of "vans" refers to "code" of "depots".',
    '"plate" of "trips" refers to "plate" of "vans".',
  ]);
  const like = await lab.table("staff", HAULIER.staff.slice(0, 2));
  expect(await similar({ use: "union" }, { like })).toMatchObject([
    { table: "staff", coverage: 1 },
    { table: "temps", coverage: 1, reasons: [{ text: expect.stringContaining('"e-mail" for "reach"') }] },
  ]);
  await expect(similar({ table: "lorries" })).rejects.toThrow('There is no table "lorries"');
});
