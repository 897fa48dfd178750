import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { objectionTo } from "@/core/rules/rule";
import { Database } from "@/engine/database";
import { applyRule } from "@/engine/rules/apply";
import { raw, sql } from "@/engine/sql";
import { newFolder, removeFolder } from "../../support/folders";

const folder = newFolder();
let db: Database;
beforeAll(async () => {
  db = await Database.open(folder);
});
afterAll(() => {
  db.close();
  removeFolder(folder);
});

async function relation(query: string) {
  const rows = raw(`(select *, 't' as _source, (row_number() over ())::varchar as _key from (${query}))`);
  return { rows, columns: await db.describe(raw(query)) };
}

async function apply(type: string, source: string, queries: string[], more = {}) {
  const { rows } = await applyRule(
    db,
    "out",
    { type, function: source, ...more },
    await Promise.all(queries.map(relation)),
  );
  const read = await db.connection.runAndReadAll(sql`select * exclude (_source, _key) from ${rows}`.text);
  return read
    .getRowObjectsJS()
    .map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([name, value]) => [name, typeof value === "bigint" ? Number(value) : value]),
      ),
    );
}

const ROW = `select 7 as n, 0 as zero, -2.5::decimal(3, 1) as f, ' Müsli 12 ' as s, '' as blank, null::int as gap,
  true as yes, date '2024-02-29' as "made on"`;

// Each expected value is what Python gives, except that an ordering or a sum with None is None.
test.each([
  ["x.n / 2", 3.5],
  ["-x.n // 2", -4],
  ["-x.n % 3", 2],
  ["x.n % -3", -2],
  ["x.f // 1", -3],
  ["x.f % 2", 1.5],
  ["-2 ** 2", -4],
  ["2 ** -1", 0.5],
  ["2 ** 3 ** 2", 512],
  ["1 + 2 * 3 - 4", 3],
  ["x.yes + 1", 2],
  ["0.1 + 0.2 == 0.3", false],
  ["x.zero or x.n", 7],
  ["x.n and x.zero", 0],
  ["x.blank or 'none'", "none"],
  ["x.gap or 1.5", 1.5],
  ["not x.blank", true],
  ["not x.gap", true],
  ["x.zero and 1 / x.zero", 0],
  ["1 < x.n <= 7", true],
  ["x.gap == 0", false],
  ["x.gap != 0", true],
  ["x.gap is None", true],
  ["x.gap + 1", null],
  ["x.n == '7'", false],
  ["x.N in (1, 7)", true],
  ["x.gap not in [1, 2]", true],
  ["'sli' in x.s", true],
  ["'big' if x.n > 5 and x.s else 'small'", "big"],
  ["len(x.s)", 10],
  ["x.s.strip().upper()[:3] + '\\''", "MÜS'"],
  ["x.s.strip()[-2:].isdigit()", true],
  ["x.s[2]", "ü"],
  ["x.s[5:2]", ""],
  ["round(2.5) + round(3.5)", 6],
  ["round(2.675, 2)", 2.67],
  ["int(x.f)", -2],
  ["int('12') + float('0.5')", 12.5],
  ["str(x.yes) + str(x.n) + str(x.gap)", "True7None"],
  ["max(x.n, x.f, 3)", 7],
  ["abs(x.f) + math.floor(x.f)", -0.5],
  ["x['made on'].year", 2024],
  ["x['made on'] >= '2024-02-01'", true],
  ["float('nan') > 5 or 5 <= float('nan') or float('nan') == float('nan')", false],
  ["x.f > x.gap", null],
  ["x.gap * 1.0 == x.gap * 2.0", true],
  ["round(9007199254740993) - math.floor(9007199254740991)", 2],
  ["'\\u2003\\101\\U0001F600\\f\\u3000'.strip()", "A😀"],
  [`x.f${" + x.n".repeat(290)}`, 2027.5],
])("%s is %j", async (body, value) => {
  expect((await apply("map", `lambda x : ${body}`, [ROW]))[0].out).toEqual(value);
});

test("floor division and the remainder agree with their definitions", async () => {
  const pairs = fc.sample(
    fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -9, max: 9 }).filter(Boolean)),
    200,
  );
  const rows = [`from (values ${pairs.map((pair) => `(${pair})`)}) as t(a, b)`];
  for (const scale of ["", " * 1.0"]) {
    const results = await apply("map", `lambda x : 1000 * (x.a${scale} // x.b) + x.a${scale} % x.b`, rows);
    expect(results.map(({ out }) => out + 0)).toEqual(
      pairs.map(([a, b]) => 1000 * Math.floor(a / b) + a - b * Math.floor(a / b) + 0),
    );
  }
});

const WEIGHTS = "from (values (2, 'a'), (null, 'b'), (5, 'c'), (3, 'd')) as t(w, name)";

test.each([
  ["total + x.w", undefined, 10],
  ["x.w / 2 + total", "1", 6],
  ["total + 1 if x.w else total", undefined, 3],
  ["max(total, x.w)", undefined, 5],
  ["total * 2 + x.w", undefined, 21],
  ["total * x.w / 2", "1", 3.75],
  ["total + x.name", "", "abcd"],
  ["total or x.w == 5", "False", true],
])("the reduce %s from %j gives %j", async (body, initial, value) => {
  expect(await apply("reduce", `lambda total, x : ${body}`, [WEIGHTS], { initial })).toEqual([{ out: value }]);
});

test.each(["total + x.w", "total * 2 + x.w", "max(x.w, total)"])(
  "the reduce %s of no rows is its initial value",
  async (body) => {
    expect(await apply("reduce", `lambda total, x : ${body}`, [`${WEIGHTS} where false`], { initial: "4" })).toEqual([
      { out: 4 },
    ]);
  },
);

test("joins match on shared or named columns", async () => {
  const labs = "from (values ('a', 'North'), ('z', 'South')) as t(NAME, lab)";
  expect(await apply("procedure", "join", [WEIGHTS, labs])).toEqual([{ w: 2, name: "a", lab: "North" }]);
  expect(await apply("procedure", "left_join(left_on='name', right_on='name')", [WEIGHTS, labs])).toHaveLength(4);
  expect((await apply("procedure", "outer_join(on=['name'])", [WEIGHTS, labs])).at(-1)).toEqual({
    w: null,
    name: "z",
    lab: "South",
  });
});

test.each([
  ["7", "7.0::double"],
  ["date '2024-03-01'", "timestamp '2024-03-01'"],
  ["7", "'7'"],
])("the keys %s and %s join", async (left, right) => {
  expect(await apply("procedure", "join", [`select ${left} as id`, `select ${right} as id`])).toHaveLength(1);
});

test.each([
  ["lambda x : open('notes.txt')", '"open" is not supported'],
  ["lambda x : __import__('os').system('ls')", '"__import__" is not supported'],
  ["lambda x : x.__class__", '"x.__class__" is not supported'],
  ["lambda x : x.name.format(x)", '"format" is not supported'],
  ["lambda x : [c for c in x.name]", '"c" is not supported'],
  ["lambda x : x.a; x.b", '";" is not supported'],
  ["lambda x : x.a = 1", '"=" stands where the end should'],
  ["lambda x, y : 1", "it must take one row"],
  ["lambda x : 'open", "a quote is not closed"],
  ["x.a > 1", '"x" stands where "lambda" should'],
  [`lambda x : ${"(".repeat(60)}1${")".repeat(60)}`, "nested more than 40 deep"],
  [`lambda x : 1${"+1".repeat(4000)}`, "more than 300 operations in a row"],
  [`lambda x : ${"1<None+(".repeat(35)}1${")<1".repeat(35)}`, "too intricate"],
])("%s is refused", (source, reason) => {
  expect(objectionTo({ type: "filter", function: source })).toContain(reason);
});

test("no text makes the parser do anything but accept or object", () => {
  const pieces = [
    "x",
    ".a",
    "(",
    ")",
    "[",
    "]",
    "'",
    "1",
    " if ",
    " else ",
    "not ",
    "-",
    "**",
    ",",
    ":",
    " in ",
    "len",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      expect(objectionTo({ type: "map", function: `lambda x : ${parts.join("")}` }) ?? "The function").toMatch(
        /^The function/,
      );
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["x.nope", /The map "out": There is no column "nope"/],
  ["x.s + 1", /"\+" cannot take str and int/],
  ["int('15e-1')", /not a whole number/],
  ["x.n / x.zero", /divides by zero/],
  [`x.n${" % 3".repeat(30)}`, /too intricate/],
])("%s fails, saying why", (body, message) =>
  expect(apply("map", `lambda x : ${body}`, [ROW])).rejects.toThrow(message),
);

test("text in a function stays text", async () => {
  const hostile = `'); drop table t; --" \\`;
  expect((await apply("map", `lambda x : ${JSON.stringify(hostile)}`, [ROW]))[0].out).toBe(hostile);
});
