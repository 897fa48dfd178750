import { expect, test } from "vitest";
import { Lab, type Row } from "../../support/lab";

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

/** A source's column feeds the target column of the same name. */
async function map(wanted: Row, given: Record<string, Row[]>) {
  const lab = new Lab();
  const sources = await Promise.all(Object.entries(given).map(([name, rows]) => lab.table(name, rows)));
  const feeds = sources.flatMap(({ name: source, columns }) =>
    columns
      .filter(({ name }) => name in wanted)
      .map(({ name }) => ({ source, source_column: name, target_column: name })),
  );
  const inputs = { sources, target: await lab.table("target", [wanted]), matches: await lab.table("matches", feeds) };
  const result = await lab.run("generate-mappings", { inputs });
  const described = result.report.mappings.map(({ description }) => description);
  return { lab, sources, result, described };
}

const listings = (from: number, length: number) =>
  times(length, (n) => ({ postcode: `P${from + (n % 8)}`, price: 100 * from + n }));
const ranks = (from: number) => times(10, (n) => ({ postcode: `p${from + n}`, crime: from + n }));

test("unions like sources, joins what they lack, and shows SQL that gives the same rows", async () => {
  const { lab, sources, result, described } = await map(
    { postcode: "P0", price: 1, crime: 1 },
    {
      a: listings(0, 10),
      b: listings(6, 10),
      c: listings(16, 10),
      d: listings(50, 9),
      north: ranks(0),
      south: ranks(10),
    },
  );
  expect(described).toEqual(["a + b + c, left outer join north + south on postcode", "d"]);
  expect(result.report.lookUps).toEqual(["north", "south"]);
  const rows = await result.rows();
  expect(rows).toHaveLength(39);
  for (const { postcode, crime } of rows) {
    const number = Number(String(postcode).slice(1));
    expect(crime).toBe(number < 20 ? number : null);
  }
  const shown = await lab.run("sql", {
    inputs: { tables: sources },
    settings: { query: result.report.mappings[0].sql },
  });
  const texts = (all: Row[]) => all.map((row) => Object.values(row).join()).sort();
  expect(texts(await shown.rows())).toEqual(texts(rows.slice(0, 30)));
});

test("follows keys that the target does not have, through a table that only links", async () => {
  const { result, described } = await map(
    { street: "x", phone: "x" },
    {
      homes: times(12, (n) => ({ street: `Street ${n}`, bathrooms: 1 + (n % 2), agent_id: 1 + (n % 4) })),
      agents: times(4, (n) => ({ id: n + 1, office: `O-${n % 2}` })),
      offices: times(2, (n) => ({ code: `O-${n}`, phone: `tel ${n}` })),
    },
  );
  expect(described).toEqual(["homes, join agents on agent_id, join offices on office"]);
  for (const { street, phone } of await result.rows()) expect(phone).toBe(`tel ${Number(String(street).slice(7)) % 2}`);
  expect((await result.rows("lineage"))[0].borrowed).toMatchObject([{ column: "phone", source: "offices" }]);
});

test("keeps both sides' rows where two tables hold different facts about the same things", async () => {
  const { result, described } = await map(
    { sku: "x", name: "x", price: 1 },
    {
      names: times(10, (n) => ({ sku: `S${n}`, name: `Item ${n}` })),
      prices: times(10, (n) => ({ sku: `S${n + 3}`, price: n })),
    },
  );
  expect(described).toEqual(["names, full outer join prices on sku"]);
  expect(new Set((await result.rows()).map(({ sku }) => sku)).size).toBe(13);
});

test("a full outer join keeps the rows whose key is repeated or empty, and joins none of them", async () => {
  const odd = [
    { sku: "S5", price: 901 },
    { sku: null, price: 902 },
    { sku: null, price: 903 },
  ];
  const { lab, sources, result, described } = await map(
    { sku: "x", name: "x", shelf: "x", price: 1 },
    {
      names: times(40, (n) => ({ sku: `S${n}`, name: `Item ${n}`, shelf: "Top" })),
      prices: [...times(30, (n) => ({ sku: `S${n}`, price: n })), ...odd],
    },
  );
  expect(described).toEqual(["names, full outer join prices on sku"]);
  const rows = await result.rows();
  const unjoined = rows.filter(({ name }) => name === null).map(({ price }) => price);
  expect(unjoined.sort()).toEqual([5, 901, 902, 903]);
  expect(rows).toHaveLength(44);
  const settings = { query: result.report.mappings[0].sql };
  expect((await lab.run("sql", { inputs: { tables: sources }, settings })).table().rows).toBe(44);
});

test("one repeated key does not cost the other table its unmatched rows", async () => {
  const { result } = await map(
    { sku: "x", name: "x", price: 1 },
    {
      names: times(40, (n) => ({ sku: `S${n}`, name: `Item ${n}` })),
      prices: times(31, (n) => ({ sku: `S${n % 30}`, price: n })),
    },
  );
  expect(new Set((await result.rows()).map(({ sku }) => sku)).size).toBe(40);
});

test("joins a table for a column of long texts", async () => {
  const { described } = await map(
    { sku: "x", name: "x", price: 1, blurb: "x" },
    {
      items: times(20, (n) => ({ sku: `S${n % 10}`, name: `Item ${n}`, price: n })),
      blurbs: times(10, (n) => ({ sku: `S${n}`, blurb: `Blurb ${n}. `.repeat(40) })),
    },
  );
  expect(described).toEqual(["items, join blurbs on sku"]);
});

test("does not join sources whose row numbers meet by chance", async () => {
  const { described } = await map(
    { name: "x", town: "x", phone: "x" },
    {
      crm: times(10, (n) => ({ id: n, name: `Ann ${n}`, town: "Leeds" })),
      shop: times(10, (n) => ({ id: n, name: `Bo ${n}`, phone: `tel ${n}` })),
    },
  );
  expect(described).toEqual(["crm", "shop"]);
});

test("does not take a value through a column that, by the other sources, does not settle it", async () => {
  const { result } = await map(
    { postcode: "x", price: 1, agent: "x", beds: 1 },
    {
      busy: times(24, (n) => ({ postcode: `P${n % 8}`, price: n, agent: "Busy" })),
      small: times(8, (n) => ({ postcode: `P${n}`, price: 500 + n })),
      vague: times(16, (n) => ({ postcode: `P${n % 8}`, beds: n })),
    },
  );
  expect((await result.rows()).filter(({ beds, price }) => beds !== null && price !== null)).toEqual([]);
});

test("a key that leads to two different rows leads to none, and a second provider is an alternative", async () => {
  const crime = (offset: number) => times(40, (n) => ({ postcode: `P${n}`, crime: n + offset }));
  const wanted = { postcode: "x", price: 1, crime: 1 };
  const unsure = await map(wanted, { homes: listings(0, 16), police: [...crime(0), { postcode: "P1", crime: 99 }] });
  const rows = await unsure.result.rows();
  expect(rows).toHaveLength(16);
  const unasked = crime(0).filter((_, n) => n === 1 || n >= 8);
  expect(unsure.result.tables.unmatched).toMatchObject([{ name: "police", rows: unasked.length + 1 }]);
  expect(await unsure.result.rows("unmatched")).toEqual(expect.arrayContaining(unasked));
  expect(rows.filter((row) => row.crime === null).map(({ postcode }) => postcode)).toEqual(["P1", "P1"]);

  const twice = await map(wanted, { homes: listings(0, 16), police: crime(0), survey: crime(0) });
  expect(twice.described).toEqual(["homes, join police on postcode", "homes, join survey on postcode"]);
  const inputs = { candidates: twice.result.table(), lineage: twice.result.table("lineage") };
  const chosen = await (await twice.lab.run("select-mappings", { inputs })).rows("table", { withOrigin: true });
  expect(chosen.map(({ _source }) => _source)).toEqual(times(16, () => "homes"));
});

test("one agent's listings do not complete another's, even by way of a table that both join", async () => {
  const homes = (postcode, town) =>
    times(10, (n) => ({ postcode: postcode(n), price: town ? n : 50 + n, beds: n, town }));
  const { described } = await map(
    { postcode: "x", price: 1, beds: 1, town: "x", crime: 1 },
    {
      a: homes((n) => `P${n % 8}`, null),
      b: homes((n) => `P${n}`, "Leeds"),
      police: times(40, (n) => ({ postcode: `P${n}`, crime: n })),
    },
  );
  expect(described).toEqual(["a + b, join police on postcode"]);
});
