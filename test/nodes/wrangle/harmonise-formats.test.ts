import { expect, test } from "vitest";
import { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";
import { type Call, decision, Lab, type Row } from "../../support/lab";
import { Draw } from "../../support/transform-tasks";

const draw = new Draw(1);
const PLACES = Array.from({ length: 80 }, (_, index) => ({
  postcode: `AB${index} ${draw.int(1, 9)}XY`,
  street: `${draw.name()} ${draw.pick("Road", "Lane", "Park Avenue")}`,
}));

/** Each source's columns are matched to the target columns of the same names. */
async function harmonise(sources: Record<string, Row[]>, target: Row[], reference?: Row[], call: Call = {}) {
  const lab = new Lab();
  const matches = Object.entries(sources).flatMap(([source, [first]]) =>
    Object.keys(first).map((column) => ({ source, source_column: column, target_column: column })),
  );
  const inputs = {
    sources: await Promise.all(Object.entries(sources).map(([name, rows]) => lab.table(name, rows))),
    matches: await lab.table("matches", matches),
    target: await lab.table("target", target),
    ...(reference && { reference: [await lab.table("addresses", reference)] }),
  };
  const result = await lab.run("harmonise-formats", { ...call, inputs });
  const tables = await Promise.all(result.tables.tables.map((table) => lab.rows(table)));
  const column = (name: string, source = 0) => tables[source].map((row) => row[name]);
  return { ...result, lab, inputs, column, found: await result.rows("transformations") };
}

async function rewritten(values: unknown[], wanted: unknown[]) {
  const rows = (cells: unknown[]) => cells.map((value) => ({ value }));
  const { column, found } = await harmonise({ shop: rows(values) }, rows(wanted));
  return { values: column("value"), reason: found[0].reason };
}

const numbered = (places: typeof PLACES) =>
  places.map(({ postcode, street }, index) => ({ postcode, street: `Unit ${index + 1} ${street}` }));

test("learns from reference rows with the same postcode, and applies it to rows that the reference lacks", async () => {
  const agent = [
    ...numbered(PLACES),
    { postcode: "ZZ1 1ZZ", street: "Mill Lane" },
    { postcode: "ZZ2 2ZZ", street: "(withheld)" },
  ];
  const { column, found, rows, lab, tables, inputs } = await harmonise(
    { agent },
    PLACES.slice(0, 3),
    PLACES.slice(0, 40),
  );
  expect(column("street")).toEqual([...PLACES.map(({ street }) => street), "Mill Lane", "(withheld)"]);
  expect(found).toMatchObject([
    { source_column: "postcode", applied: false, reason: "It is in the wanted form already." },
    {
      source_column: "street",
      applied: true,
      validation: 1,
      changed: 80,
      examples_from: "rows of addresses with the same postcode",
    },
  ]);
  const origins = async (table) =>
    (await lab.rows(table, { withOrigin: true })).map(({ _source, _key }) => [_source, _key]);
  expect(await origins(tables.tables[0])).toEqual(await origins(inputs.sources[0]));
  expect(await rows("changes")).toContainEqual(
    expect.objectContaining({ source: "agent", column: "street", before: agent[0].street, after: PLACES[0].street }),
  );
});

test("is not misled by rows that disagree on the facts", async () => {
  const moved = PLACES.map((place, index) => (index % 4 === 0 ? { ...place, street: `${draw.name()} Way` } : place));
  const { column } = await harmonise({ agent: numbered(moved) }, PLACES.slice(0, 3), PLACES);
  expect(column("street")).toEqual(moved.map(({ street }) => street));
});

test("learns from known values where no rows can be paired, and small sources pool their examples", async () => {
  const shouted = (first: number) =>
    PLACES.slice(first, first + 5).map(({ street }) => ({ street: `${street.toUpperCase()}, UK` }));
  const { column, found } = await harmonise(
    { a: shouted(0), b: shouted(5), c: shouted(10) },
    PLACES.slice(0, 3),
    PLACES,
  );
  expect(column("street", 2)).toEqual(PLACES.slice(10, 15).map(({ street }) => street));
  expect(found[2].examples_from).toBe("3 sources in the same format");
});

test("paired rows show that values which look right are in another order or scale", async () => {
  const orders = Array.from({ length: 40 }, (_, n) => ({
    id: `o${n}`,
    day: 1 + (n % 12),
    month: 1 + ((n * 5 + 3) % 12),
    cents: 101 + 37 * n,
  }));
  const two = (n: number) => String(n).padStart(2, "0");
  const ours = orders.map(({ id, day, month, cents }) => ({
    id,
    placed: `${two(day)}/${two(month)}/2020`,
    total: cents,
  }));
  const theirs = orders.map(({ id, day, month, cents }) => ({
    id,
    placed: `${two(month)}/${two(day)}/2020`,
    total: cents / 100,
  }));
  const { column } = await harmonise({ theirs }, ours.slice(0, 25));
  expect(column("placed")).toEqual(ours.map(({ placed }) => placed));
  expect(column("total")).toEqual(ours.map(({ total }) => String(total)));
});

test.each([
  [
    ["Guide price £1,250,000", "£99,500", "POA", "120000", null],
    [80_000, 450_000],
    ["1250000", "99500", "POA", "120000", null],
  ],
  [
    ["£950k", "£1.2m", "£800,000"],
    [80_000, 450_000],
    ["950000", "1200000", "800000"],
  ],
  [
    ["3 bed house", "1 bedroom", "2 or 3 beds", "5+ beds"],
    [1, 4],
    ["3", "1", "2 or 3 beds", "5+ beds"],
  ],
  [
    ["1.234,50 €", "7,25 €", "(3,00 €)"],
    [10.5, 300],
    ["1234.5", "7.25", "(3,00 €)"],
  ],
  [
    ["1200", "5.5"],
    ["$1,999.00", "$15.25"],
    ["$1,200.00", "$5.50"],
  ],
  [
    ["3/4/2020", "12/25/2020", "31 Feb 2020", "1/2/2020 10:30"],
    ["2019-01-31", "2021-11-05"],
    ["2020-03-04", "2020-12-25", "31 Feb 2020", "1/2/2020 10:30"],
  ],
  [
    ["(340) 467 3939", "3404673940", "467 3939"],
    ["212-555-0100", "646-555-0199"],
    ["340-467-3939", "340-467-3940", "467 3939"],
  ],
])("writes %j in the form of %j", async (values, wanted, expected) => {
  expect((await rewritten(values, wanted)).values).toEqual(expected);
});

test.each([
  [["3/4/2020", "5/6/2020"], ["2019-01-31", "2021-11-05"], /whether the day or the month comes first/],
  [["5 kg", "300 g", "2 kg"], [1, 40], /several units/],
  [["€5", "€7"], ["$1.00", "$15.25"], /in "€", and the wanted ones in "\$"/],
  [["Call 5550100", "Call 5550199"], [1, 4], /passed 0%/],
  [["12 Mill Lane", "7 High Road"], ["Elm Way", "Oak Close"], /Too few examples/],
])("leaves %j alone beside %j, and says why", async (values, wanted, reason) => {
  expect(await rewritten(values, wanted)).toEqual({ values, reason: expect.stringMatching(reason) });
});

test("warns of numbers that it cannot convert, but not of text that only has another outline", async () => {
  const shop = [
    { postcode: "W1A 0AX", weight: "5 kg" },
    { postcode: "EC1A 1BB", weight: "300 g" },
  ];
  const { warnings, found } = await harmonise({ shop }, [
    { postcode: "M4 6JW", weight: 1 },
    { postcode: "M1 2AB", weight: 40 },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/1 column .*"shop.weight"/)]);
  expect(found[0]).toMatchObject({ source_column: "postcode", reason: expect.stringContaining("Too few examples") });
});

test("clean sources come through as the same tables", async () => {
  const { tables, inputs, table, warnings } = await harmonise({ agent: PLACES }, PLACES.slice(0, 3), PLACES.slice(20));
  expect(tables.tables).toEqual(inputs.sources);
  expect([table("changes").rows, warnings]).toEqual([0, []]);
});

test("a rejected transformation is not applied, and the same one in another source is", async () => {
  const decisions = [decision(transformationQuestion, { source: "a", column: "price" }, { apply: false })];
  const prices = [{ price: "£1,200" }];
  const { column, found } = await harmonise({ a: prices, b: prices }, [{ price: 900 }], undefined, { decisions });
  expect([column("price", 0), column("price", 1)]).toEqual([["£1,200"], ["1200"]]);
  expect(found[0]).toMatchObject({ applied: false, reason: "It was rejected.", changed: 0, after: "1200" });
});
