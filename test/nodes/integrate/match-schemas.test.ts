import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assignOneToOne } from "@/algorithms/assignment";
import { nameSimilarity, readNames } from "@/nodes/integrate/match-schemas/names";
import { columnQuestion } from "@/nodes/integrate/match-schemas/questions";
import { Dice, inventPeople, type Person } from "@/scripts/example-people";
import { type Call, decision, Lab, type Row } from "../../support/lab";

const people = inventPeople(new Dice(5), 400);

/** A source of 100 people, none of whom is in a source with another `slice`. */
const source = (lab: Lab, name: string, slice: number, row: (person: Person, index: number) => Row, key?: string) =>
  lab.table(name, people.slice(100 * slice, 100 * slice + 100).map(row), { key });

async function match(lab: Lab, call: Call) {
  const result = await lab.run("match-schemas", call);
  const rows = await result.rows();
  return {
    ...result,
    matches: Object.fromEntries(rows.map((row) => [`${row.source}.${row.source_column}`, row.target_column])),
  };
}

test.each([
  ["DOB", "date_of_birth", "date_of_sale"],
  ["custSurname", "last name", "first name"],
  ["ZIPCODE", "postal_code", "product_code"],
  ["qty_shpd", "Quantity shipped", "Quantity ordered"],
  ["建物名稱", "名稱", "地址"],
])("reads %s as %s, not %s", (...names) => {
  const [name, right, wrong] = names.map((text) => readNames([text])[0]);
  expect(nameSimilarity(name, right)).toBeGreaterThan(0.6);
  expect(nameSimilarity(name, right)).toBeGreaterThan(nameSimilarity(name, wrong) + 0.2);
});

test("the assignment gains as much as the best of all assignments", () => {
  const best = ([row, ...rest]: number[][], taken: number[] = []): number =>
    row
      ? Math.max(
          best(rest, taken),
          ...row.map((gain, at) => (taken.includes(at) ? 0 : gain + best(rest, [...taken, at]))),
        )
      : 0;
  const matrix = fc.integer({ min: 1, max: 5 }).chain((width) =>
    fc.array(
      fc.array(
        fc.integer({ min: -30, max: 30 }).map((gain) => gain / 7),
        { minLength: width, maxLength: width },
      ),
      { maxLength: 5 },
    ),
  );
  fc.assert(
    fc.property(matrix, (gains) => {
      const columns = assignOneToOne(gains);
      const used = columns.filter((column) => column >= 0);
      expect(new Set(used).size).toBe(used.length);
      expect(columns.reduce((sum, column, row) => sum + (gains[row][column] ?? 0), 0)).toBeCloseTo(best(gains));
    }),
    { numRuns: 500 },
  );
});

describe("with a target", () => {
  const targetIn = (lab: Lab) =>
    source(lab, "target", 0, ({ given, family, city, email, born, since }) => ({
      name: `${given} ${family}`,
      city,
      email,
      born,
      since,
    }));

  test("matches opaque columns by their values, and leaves out what fits nothing", async () => {
    const lab = new Lab();
    const dump = await source(lab, "dump", 1, (person, index) => ({
      col1: person.since,
      col2: person.email,
      col3: index * 1.25,
      col4: person.city.toUpperCase(),
      col5: person.born,
      col6: `${person.given} ${person.family}`,
    }));
    expect((await match(lab, { inputs: { sources: [dump], target: await targetIn(lab) } })).matches).toEqual({
      "dump.col1": "since",
      "dump.col2": "email",
      "dump.col4": "city",
      "dump.col5": "born",
      "dump.col6": "name",
    });
  });

  test("a source with good names helps one without, when the target has no rows", async () => {
    const lab = new Lab();
    const target = await lab.table("target", [], { types: { city: "varchar", phone: "varchar" } });
    const named = await source(lab, "named", 0, ({ city, phone }) => ({ town: city, telephone: phone }));
    const opaque = await source(lab, "opaque", 1, ({ city }) => ({ f1: city }));
    expect((await match(lab, { inputs: { sources: [opaque], target } })).matches).toEqual({});
    const helped = await match(lab, { inputs: { sources: [opaque, named], target } });
    expect(helped.matches["opaque.f1"]).toBe("city");
    expect(helped.report.sources[0].columns[0].candidates[0].evidence.via).toEqual({ source: "named", column: "town" });
  });

  test("a given name and a family name fill one name", async () => {
    const lab = new Lab();
    const shop = await source(lab, "shop", 1, ({ given, family }) => ({ Surname: family, Forename: given }));
    const result = await match(lab, { inputs: { sources: [shop], target: await targetIn(lab) } });
    expect(await result.rows()).toMatchObject([
      { source_column: "Forename", target_column: "name", part: 1 },
      { source_column: "Surname", target_column: "name", part: 2 },
    ]);
  });

  test("a fixed match takes its target column from the column that would have had it", async () => {
    const lab = new Lab();
    const shop = await source(lab, "shop", 1, ({ city, state, email }) => ({ city, state, email }));
    const fixed = [
      { source: "shop", column: "state", target: "city" },
      { source: "shop", column: "email" },
      { source: "shop", column: "city", target: "nowhere" },
    ];
    const { matches, warnings } = await match(lab, {
      inputs: { sources: [shop], target: await targetIn(lab) },
      settings: { fixed },
    });
    expect(matches).toEqual({ "shop.state": "city" });
    expect(warnings).toEqual([expect.stringContaining('cannot feed "nowhere"')]);
  });
});

describe("with no target", () => {
  test("gathers like columns, keeps the others, and does not share record ids", async () => {
    const lab = new Lab();
    const sources = [
      await source(lab, "a", 0, ({ city, born }, id) => ({ id, Town: city, DOB: born })),
      await source(lab, "b", 1, ({ city, born, phone }, id) => ({ id, city, "Birth Date": born, phone })),
      await source(lab, "c", 2, ({ city, email }, ref) => ({ ref, col2: city, email }), "ref"),
      await source(lab, "d", 3, ({ email }) => ({ mail: email }), "mail"),
    ];
    expect((await match(lab, { inputs: { sources } })).matches).toEqual({
      "a.id": "a_id",
      "a.Town": "city",
      "a.DOB": "birth_date",
      "b.id": "b_id",
      "b.city": "city",
      "b.Birth Date": "birth_date",
      "b.phone": "phone",
      "c.col2": "city",
      "c.email": "email",
      "d.mail": "email",
    });
  });

  test("finds a column's like among hundreds of unrelated ones", async () => {
    const lab = new Lab();
    const readings = (index: number) =>
      Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`sensor ${at}`, at * index]));
    const sources = [
      await source(lab, "wide", 0, ({ city, email }, index) => ({ ...readings(index), city, email })),
      await source(lab, "narrow", 1, ({ city, email }) => ({ col1: city, mail: email })),
    ];
    expect((await match(lab, { inputs: { sources } })).matches).toMatchObject({
      "narrow.col1": "city",
      "narrow.mail": "email",
    });
  });

  test("a single source passes through whole, with its key", async () => {
    const lab = new Lab();
    const only = await source(
      lab,
      "only",
      0,
      ({ given, family }, id) => ({ "Row ID": id, First: given, Last: family }),
      "Row ID",
    );
    const matches = (await lab.run("match-schemas", { inputs: { sources: [only] } })).table();
    const mapped = await lab.run("map-to-target", { inputs: { sources: [only], matches } });
    expect(mapped.table()).toMatchObject({ key: "Row ID", columns: only.columns });
    expect(await mapped.rows("table", { withOrigin: true })).toEqual(await lab.rows(only, { withOrigin: true }));
  });

  test("asks about a doubtful column once, and does as the answer says", async () => {
    const lab = new Lab();
    const sources = [
      await source(lab, "a", 0, ({ email, since, born }) => ({ email, since, born })),
      await source(lab, "b", 1, ({ email, since }) => ({ email, visited: since })),
    ];
    const { questions } = await match(lab, { inputs: { sources }, questionsLeft: 10 });
    expect(questions).toMatchObject([{ subject: { source: "b", column: "visited" } }]);
    expect(columnQuestion.detail.parse(questions[0].detail).candidates[0]).toMatchObject({ target: "since" });

    for (const [target, expected] of [
      ["since", "since"],
      ["born", "born"],
      [null, "visited"],
    ]) {
      const decisions = [decision(columnQuestion, questions[0].subject, { target })];
      const answered = await match(lab, { inputs: { sources }, questionsLeft: 9, decisions });
      expect([answered.matches["b.visited"], answered.questions]).toEqual([expected, []]);
    }
  });

  test("a column that a fixed match displaces is kept", async () => {
    const lab = new Lab();
    const sources = [
      await source(lab, "a", 0, ({ city, email, born }) => ({ city, email, born })),
      await source(lab, "b", 1, ({ city, state }) => ({ city, state })),
    ];
    const { matches } = await match(lab, {
      inputs: { sources },
      settings: { fixed: [{ source: "b", column: "state", target: "city" }] },
    });
    expect(matches).toMatchObject({ "a.city": "city", "b.state": "city", "b.city": "b_city" });
  });
});
