import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import type { Table } from "@/core/table";
import { storedFiles } from "@/engine/cache/inventory";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { joinCondition, readJoins } from "@/nodes/discover/find-joins/condition";
import { joinQuestion } from "@/nodes/discover/find-joins/questions";
import type { Join, JoinsReport } from "@/nodes/discover/find-joins/report";
import { generateSchema, keyText, storeSchema } from "@/scripts/schemas/generate";
import { times } from "@/scripts/schemas/values";
import { type Call, decision, Lab, type Row } from "../../support/lab";

const arrow = (join: Join) =>
  `${join.table}.${[join.column, ...join.other_columns].join("+")} → ${join.referenced_table}.${[join.referenced_column, ...join.other_referenced_columns].join("+")}`;

async function lake(rows: Record<string, Row[]>, lab = new Lab()) {
  const tables: Table[] = [];
  for (const [name, own] of Object.entries(rows)) tables.push(await lab.table(name, own));
  return { lab, tables, find: (call: Call = {}) => find(lab, tables, call) };
}

async function find(lab: Lab, tables: readonly Table[], call: Call = {}) {
  const result = await lab.run("find-joins", { ...call, inputs: { tables, ...call.inputs } });
  const joins = await withDatabase(lab.store, (session) => readJoins(session, result.table()));
  const named = (name: string) => tables.find((table) => table.name === name);
  return {
    ...result,
    joins,
    keys: joins.filter(({ kind }) => kind === "foreign-key").map(arrow),
    /** How many rows the join's own condition gives. */
    joined: (join: Join) =>
      withDatabase(lab.store, ({ db, tables }) =>
        db.number(
          sql`select count(*) from ${tables.from(named(join.table))} as a join ${tables.from(named(join.referenced_table))} as b on ${joinCondition(join, "a", "b")}`,
        ),
      ),
  };
}

describe.each(["classifier", "thresholds"])("by %s", (method) => {
  test("a star of serial ids has its foreign keys and no others", async () => {
    const { find } = await lake({
      dim_kiln: times(8, (n) => ({ id: n + 1, shelves: 1 + (n % 3) })),
      dim_glaze: times(12, (n) => ({ id: n + 1, parent_id: n < 3 ? null : 1 + (n % 3) })),
      staff: times(30, (n) => ({ id: n + 1, age: 18 + (n % 12) })),
      fact_firing: times(200, (n) => ({
        id: n + 1,
        kiln_id: 1 + (n % 8),
        glazeKey: 1 + (n % 7),
        checked_by: 4 + (n % 5),
        month: 1 + (n % 12),
        quantity: 1 + (n % 30),
      })),
    });
    const { joins } = await find({ settings: { method } });
    expect(joins.map(arrow)).toEqual([
      "dim_glaze.parent_id → dim_glaze.id",
      "fact_firing.checked_by → staff.id",
      "fact_firing.glazeKey → dim_glaze.id",
      "fact_firing.kiln_id → dim_kiln.id",
    ]);
  });

  test("a row's own code and name refer to nothing", async () => {
    const subjects = ["Biology", "Chemistry", "Physics", "Mathematics", "History", "Economics"];
    const { find } = await lake({
      cart: times(30, (n) => ({ code: `CART-${String(n + 1).padStart(5, "0")}`, wheels: 2 + (n % 3) })),
      kilns: times(25, (n) => ({ code: `KILNS-${n + 1}`, shelves: 1 + (n % 3) })),
      kiln: times(25, (n) => ({ id: n + 1, height: 90 + (n % 4) })),
      cartons: times(30, (n) => ({ id: n + 1, depth: 40 + (n % 7) })),
      departments: subjects.map((name) => ({ dept_code: name.slice(0, 4).toUpperCase(), department_name: name })),
      courses: times(30, (n) => ({ course: `K${700 + 13 * n}`, department: subjects[n % 6]?.slice(0, 4) })),
    });
    expect((await find({ settings: { method } })).keys).toEqual(["courses.department → departments.dept_code"]);
  });

  test("most keys of generated schemas that training never saw are found, and few others", async () => {
    const lab = new Lab();
    let [right, found, wanted] = [0, 0, 0];
    for (const seed of [1, 2, 3]) {
      const schema = generateSchema(seed, 8);
      const { report } = await find(lab, await withDatabase(lab.store, (session) => storeSchema(session, schema)), {
        settings: { method },
      });
      const keys = (report as JoinsReport).findings
        .filter(({ status }) => status === "found")
        .map(({ subject }) => keyText(subject));
      right += schema.foreignKeys.filter((key) => keys.includes(keyText(key))).length;
      found += keys.length;
      wanted += schema.foreignKeys.length;
    }
    expect((2 * right) / (found + wanted)).toBeGreaterThan(0.85);
  });
});

test("keys that differ by case, padding, a prefix or abbreviation are found, and their conditions join every row", async () => {
  const faculties = ["Mechanical Engineering", "Computer Science", "History of Art", "Economics", "Modern Languages"];
  const { find } = await lake({
    boats: times(20, (n) => ({ sail: `GBR${3100 + 7 * n}X` })),
    members: times(50, (n) => ({ id: n + 1 })),
    lockers: times(40, (n) => ({ locker_no: `LOCK-${String(n + 1).padStart(4, "0")}` })),
    faculties: faculties.map((name) => ({ name })),
    outings: times(60, (n) => ({
      col1: ` gbr${3100 + 7 * (n % 20)}x`,
      member: String(1 + (n % 45)).padStart(5, "0"),
      payer: `MEM-${1 + (n % 41)}`,
      locker: 1 + (n % 37),
      faculty: ["Mech. Eng.", "CS", "Hist of Art", "Econ", "Modern Languages"][n % 5],
    })),
  });
  const { joins, joined } = await find({ settings: { overlaps: false } });
  expect(joins.map((join) => `${arrow(join)} ${join.comparison}`)).toEqual([
    "outings.col1 → boats.sail loose",
    "outings.faculty → faculties.name abbreviation",
    "outings.locker → lockers.locker_no prefix",
    "outings.member → members.id loose",
    "outings.payer → members.id prefix",
  ]);
  for (const join of joins) expect(await joined(join)).toBe(60);
});

test("a key of two columns is found only where the combinations are there too", async () => {
  const rooms = times(60, (n) => ({
    building: ["North", "South", "Annex", "Tower"][n % 4],
    room: 100 + Math.floor(n / 4) * 2 + (n % 2),
  }));
  const { find } = await lake({
    rooms,
    desks: times(90, (n) => ({ id: n + 1, room: rooms[(n * 7) % 50].room, bldg: rooms[(n * 7) % 50].building })),
    wishes: times(90, (n) => ({ id: n + 1, room: rooms[n % 59].room, building: rooms[(n % 59) + 1].building })),
  });
  const { keys, joins, joined } = await find();
  expect(keys).toEqual(["desks.bldg+room → rooms.building+room"]);
  expect(await joined(joins[0])).toBe(90);
});

test("an approximate key says how much is missing, and a copied or shared column is an overlap", async () => {
  const farm = (n: number) => ({ street: `${n} Mill Lane`, county: `Shire of ${"abcdefgh"[n % 8]}` });
  const { find } = await lake({
    farms: times(45, (n) => ({ id: n + 1, ...farm(n) })),
    loads: times(100, (n) => ({ farm_id: 1 + (n % 50), pickup_street: farm(n % 50).street })),
    fairs: times(30, (n) => ({ held_in: farm(n % 6).county })),
  });
  const { joins } = await find();
  expect(joins.map((join) => `${join.kind} ${arrow(join)} ${join.cardinality}`)).toEqual([
    "foreign-key loads.farm_id → farms.id many-to-one",
    "overlap fairs.held_in → farms.county many-to-many",
    "overlap farms.street → loads.pickup_street one-to-many",
  ]);
  expect(joins[0]).toMatchObject({
    containment: 0.9,
    coverage: 1,
    reason: expect.stringContaining("45 of its 50 values"),
  });
  expect((await find({ settings: { containment: 0.95 } })).keys).toEqual([]);
});

test("two extracts of one table overlap, and a subtype is referred to by its own name", async () => {
  const growers = (rows: number) => times(rows, (n) => ({ email: `grower${n}@example.com`, acres: 3.5 + n }));
  const { find } = await lake({
    growers_may: growers(20),
    growers_june: growers(24),
    party: times(60, (n) => ({ party_id: n + 1 })),
    driver: times(10, (n) => ({ party_id: n + 31 })),
    haul: times(50, (n) => ({ driver_id: 31 + (n % 10) })),
  });
  expect((await find()).joins.map((join) => `${join.kind} ${arrow(join)}`)).toEqual([
    "foreign-key driver.party_id → party.party_id",
    "foreign-key haul.driver_id → driver.party_id",
    "overlap growers_may.email → growers_june.email",
  ]);
});

test("a few values are found in a key far larger than its sketch", async () => {
  const lab = new Lab();
  const [parcels, claims] = await withDatabase(lab.store, async ({ tables }) => [
    await tables.write(sql`select left(md5(n::varchar), 12) as c1, n + 1 as c2 from range(60000) as rows(n)`, {
      name: "t1",
    }),
    await tables.write(
      sql`select upper(left(md5((n % 9 * 977)::varchar), 12)) as c1, n % 7 as c2 from range(30) as rows(n)`,
      { name: "t2" },
    ),
  ]);
  const { joins } = await find(lab, [parcels, claims]);
  expect(joins).toMatchObject([
    { table: "t2", column: "c1", referenced_column: "c1", comparison: "loose", containment: 1 },
  ]);
});

test("an answer holds, and carries over to columns of the same name", async () => {
  const visits = (rows: number) => times(rows, (n) => ({ xq: 1 + (n % 9), clinic_id: 1 + (n % 5) }));
  const { find } = await lake({
    wards: times(11, (n) => ({ id: n + 1 })),
    clinics: times(5, (n) => ({ id: n + 1 })),
    a: visits(60),
    b: visits(50),
  });
  const about = (table: string, column: string, referencedTable: string) => ({
    table,
    columns: [column],
    referencedTable,
    referencedColumns: ["id"],
  });
  expect((await find()).keys).toEqual(["a.clinic_id → clinics.id", "b.clinic_id → clinics.id"]);

  const confirmed = await find({ decisions: [decision(joinQuestion, about("a", "xq", "wards"), { join: true })] });
  expect(confirmed.joins.filter(({ column }) => column === "xq").map((join) => `${arrow(join)} ${join.basis}`)).toEqual(
    ["a.xq → wards.id confirmed", "b.xq → wards.id inferred"],
  );

  const rejected = await find({
    decisions: [
      decision(joinQuestion, about("a", "clinic_id", "clinics"), { join: false }),
      decision(joinQuestion, about("gone", "x", "wards"), { join: true }),
    ],
  });
  expect(rejected.keys.filter((key) => key.startsWith("a."))).toEqual([]);
  expect((rejected.report as JoinsReport).findings).toContainEqual(
    expect.objectContaining({ status: "rejected", subject: about("a", "clinic_id", "clinics") }),
  );
});

test("asks about the doubtful joins and not the clear ones", async () => {
  const { find } = await lake({
    t1: times(14, (n) => ({ c0: n + 1 })),
    hives: times(5, (n) => ({ id: n + 1 })),
    checks: times(60, (n) => ({ c1: 1 + (n % 14), hive_id: 1 + (n % 5) })),
  });
  const { questions } = await find({ questionsLeft: 5 });
  expect(questions.map(({ subject }) => subject.columns)).toEqual([["c1"]]);
});

test.each([
  [
    "terms.ttl",
    '@prefix s: <http://www.w3.org/2004/02/skos/core#> . <http://example.com/Vessel> s:prefLabel "Ship"@en ; s:altLabel "hull" ; s:exactMatch <http://example.com/Bottom> .',
  ],
  [
    "terms.owl",
    `<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
      <rdfs:Class rdf:about="http://example.com/o#Hull"><rdfs:subClassOf rdf:resource="http://example.com/o#Ship"/></rdfs:Class></rdf:RDF>`,
  ],
  ["terms.csv", "concept,synonym\nShip,hull\n"],
])("the concepts in %s link columns that share no spelling", async (path, content) => {
  const { lab, find } = await lake({
    ships: times(40, (n) => ({ id: n + 1 })),
    surveys: times(30, (n) => ({ hull: 1 + (n % 9) })),
  });
  lab.file(path, content);
  const glossary = (await lab.run("read-file", { settings: { path } })).table();
  expect((await find()).keys).toEqual([]);
  expect((await find({ inputs: { glossary } })).joins).toMatchObject([
    { column: "hull", reason: expect.stringContaining("Both stand for") },
  ]);
});

test("a broken ontology is refused with its line", async () => {
  const lab = new Lab();
  lab.file("terms.ttl", "<a> <b> <c> .\n<a> <b> .");
  await expect(lab.run("read-file", { settings: { path: "terms.ttl" } })).rejects.toThrow(/not valid Turtle.*line 2/);
});

test("a database file's declared keys are taken as given, even with no rows to show them", async () => {
  const lab = new Lab();
  new Sqlite(lab.file("in/shop.db", ""))
    .exec(`create table Bins (a int, b int, c int, primary key (c, a, b)); insert into Bins values (1, 2, 3);
      create table picks (x int, y int, z int, foreign key (z, x, y) references bins)`)
    .close();
  const { tables } = await lab.run("read-folder", { settings: { path: "in" } });
  const { joins } = await find(lab, tables.tables);
  expect(joins.map((join) => `${arrow(join)} ${join.basis}`)).toEqual(["shop/picks.z+x+y → shop/Bins.c+a+b declared"]);
});

test("a table is profiled once, whichever node asks and whatever else arrives", async () => {
  const { lab, tables, find: again } = await lake({ a: times(9, (n) => ({ n })), b: times(7, (n) => ({ n })) });
  const entries = async () => (await storedFiles(lab.store, "cache")).length;
  await lab.run("profile", { inputs: { tables } });
  const before = await entries();
  tables.push(await lab.table("c", [{ n: 1 }]));
  await again();
  // One for the step, and one for the new table.
  expect((await entries()) - before).toBe(2);
});
