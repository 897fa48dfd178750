import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomBelow } from "@/algorithms/hashing";
import { editsFor } from "@/nodes/clean/repair/edits";
import { rowQuestion } from "@/nodes/clean/repair/questions";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import { addresses, PLACES } from "../../support/addresses";
import { type Call, decision, Lab, type Row } from "../../support/lab";

async function repair(rows: Row[], { reference, ...call }: Call & { reference?: Row[] } = {}, lab = new Lab()) {
  const inputs = {
    table: await lab.table("rows", rows, { key: "id" }),
    reference: reference ? [await lab.table("places", reference)] : [],
  };
  const result = await lab.run("repair", { ...call, inputs });
  return { ...result, repaired: await result.rows() };
}

/** Answers each round from the clean rows. */
async function taught(dirty: Row[], clean: Row[], budget: number) {
  const lab = new Lab();
  const decisions = [];
  for (;;) {
    const result = await repair(dirty, { decisions, questionsLeft: budget - decisions.length }, lab);
    if (result.questions.length === 0) return { ...result, decisions };
    for (const { kind, subject } of result.questions) {
      expect(kind).toBe("row");
      const { id, ...values } = clean[Number(subject.records[0].key)];
      decisions.push(decision(rowQuestion, subject, { values }));
    }
  }
}

describe("unaided", () => {
  test("mends typos, formats, wrong values and blanks, each with its reason", async () => {
    const faults = { 0: { city: "Bostno" }, 1: { city: "WORCESTER " }, 2: { city: "Chicgo" }, 3: { state: null } };
    const wrong = { 12: { city: "Peoria" }, 13: { city: "Boston" }, 14: { city: "Chicago" } };
    const result = await repair(addresses(80, { ...faults, ...wrong, 4: { zip: "7301" } }));
    expect(result.repaired).toEqual(addresses(80));
    expect(await result.rows("changes")).toContainEqual(
      expect.objectContaining({
        key: "0",
        before: "Bostno",
        after: "Boston",
        reason: expect.stringContaining("9 of 10 rows"),
      }),
    );
  });

  test("leaves true exceptions, odd prices, rare labels and blanks that are meant", async () => {
    const rows = addresses(240).map((row, id) => {
      const isMaine = row.city === "Portland" && id < 40;
      const isCollected = id % 7 === 0;
      return {
        ...row,
        ...(isMaine && { zip: "04101", state: "Maine" }),
        postage: id === 9 ? 3.15 : 4.5 + (id % 8),
        grade: id === 11 ? "Grade C" : `Grade ${"AB"[id % 3 === 0 ? 0 : 1]}`,
        status: id === 12 ? "inactive" : "active",
        delivery: isCollected ? "collected" : "posted",
        courier: isCollected ? null : `Courier of ${row.city}`,
      };
    });
    expect((await repair(rows)).repaired).toEqual(rows);
  });

  test("only suggests a change to a lone exception, even in a column with slips", async () => {
    const slips = { 3: { city: "Peroia" }, 4: { city: "Austn" }, 5: { city: "Dalas" } };
    const exceptions = {
      0: { city: "South Boston" },
      1: { city: "Auburn" },
      2: { state: "Texas" },
      7: { state: "New York" },
    };
    const result = await repair(addresses(160, { ...exceptions, ...slips }));
    expect(result.repaired).toEqual(addresses(160, exceptions));
    expect((await result.rows("suggestions")).map(({ key }) => key)).toEqual(
      expect.arrayContaining(["0", "1", "2", "7"]),
    );
  });

  test("only suggests a change to a rare value that is near a common one, and may be meant", async () => {
    const pairs = {
      a: ["Muller", "Müller"],
      b: ["Iceland", "Ireland"],
      c: ["Le Roy", "Leroy"],
      d: ["Clarke", "Clark"],
    };
    const rows = Array.from({ length: 60 }, (_, id) => ({
      id,
      ...Object.fromEntries(Object.entries(pairs).map(([name, [rare, common]], n) => [name, id === n ? rare : common])),
    }));
    const result = await repair(rows);
    expect(result.repaired).toEqual(rows);
    expect(await result.rows("suggestions")).toHaveLength(4);
  });

  test("mends a misspelling where no rule speaks, but not in the key or a column to be kept", async () => {
    const rows = Array.from({ length: 60 }, (_, n) => ({ id: `parcel ${n}`, size: `${n} packets`, note: "fragile" }));
    const faults = [{ size: "0 pakcets" }, { id: "pracel 1" }, { note: "fragiel" }];
    const { repaired } = await repair(
      rows.map((row, n) => ({ ...row, ...faults[n] })),
      { settings: { keep: ["note"] } },
    );
    expect(repaired.slice(0, 3)).toEqual([rows[0], { ...rows[1], ...faults[1] }, { ...rows[2], ...faults[2] }]);
  });

  test("follows a reference that has only some of the columns, even against the majority", async () => {
    const peoria = { city: "Peroia" };
    const dirty = addresses(24, { 0: { city: null }, 1: { city: "Dallas" }, 3: peoria, 11: peoria, 19: peoria });
    const unlisted = { id: 24, zip: "99501", city: "Anchorage", state: "Alaska" };
    const reference = PLACES.map(({ zip, city }) => ({ Zip: zip, City: city, area: 1 }));
    expect((await repair([...dirty, unlisted], { reference })).repaired).toEqual([...addresses(24), unlisted]);
  });

  describe("a reference that lists one street for each postcode", () => {
    const reference = Array.from({ length: 100 }, (_, n) => ({
      postcode: `M${n} 4AB`,
      street: `${PLACES[n % 8].city} ${["Road", "Lane", "Street"][n % 3]}`,
    }));
    const clean = [...reference, ...reference].map((place, id) => ({ id, ...place }));
    const withStreets = (streets: Record<number, string | null>) =>
      clean.map((row) => (row.id in streets ? { ...row, street: streets[row.id] } : row));
    const from = (first: number, streets: (string | null)[]) =>
      Object.fromEntries(streets.map((street, n) => [first + n, street]));
    const others = "Radium Jersey Ducie Angel Watson Newton Church Bombay Redhill Granby Mirabel Hardman"
      .split(" ")
      .map((name) => `${name} Street`);
    const slips = { 0: "Bostno Road", 1: null, 2: "14 Chicago Street" };
    const manySlips = { ...slips, ...from(60, Array(15).fill(null)) };

    test.each([
      ["often", { ...from(10, others), 3: "Upper Peoria Road" }, manySlips],
      ["in several rows alike", { 10: others[0], 110: others[0] }, manySlips],
      ["more than by slips", from(10, others.slice(0, 5)), slips],
    ])("only suggests its own where the table has others %s, and mends the rest", async (_, streets, faults) => {
      const result = await repair(withStreets({ ...streets, ...faults }), { reference });
      expect(result.repaired).toEqual(withStreets(streets));
      expect(await result.rows("suggestions")).toHaveLength(Object.keys(streets).length);
    });

    test("overrules a few others among many slips, and any under a written rule", async () => {
      const few = withStreets({ ...from(10, others.slice(0, 5)), ...manySlips });
      expect((await repair(few, { reference })).repaired).toEqual(clean);
      const rules = [{ kind: "dependency", column: "street", given: ["postcode"], reference: "places" }];
      const many = withStreets(from(10, others));
      expect((await repair(many, { reference, settings: { rules } })).repaired).toEqual(clean);
    });
  });

  test("keeps written rules, ends when they contradict each other, and says which are still broken", async () => {
    const rules = [
      { kind: "dependency", column: "b", given: ["a"] },
      { kind: "value", column: "c", value: "x" },
      { kind: "value", column: "c", value: "y" },
    ];
    const rows = [1, 1, 2].map((b, id) => ({ id, a: "same", b, c: "x" }));
    const { repaired, warnings } = await repair(rows, { settings: { rules } });
    expect(repaired).toEqual(rows.map((row) => ({ ...row, b: 1 })));
    expect(warnings).toEqual([expect.stringContaining('c is "y"')]);
  });

  test("does not make a rejected change under another rule's name", async () => {
    const rows = addresses(80, { 0: { city: "Bostno" } });
    const rejection = decision(changeRuleQuestion, { column: "city", rule: "Misspelt: zip → city" }, { apply: false });
    const { repaired, report } = await repair(rows, { decisions: [rejection] });
    expect(repaired).toEqual(rows);
    expect(report.changes.rejected).toBe(1);
  });
});

describe("properties", () => {
  const fault = fc.record({
    row: fc.nat(59),
    column: fc.constantFrom("zip", "city", "state"),
    kind: fc.constantFrom("typo", "swap", "blank"),
    at: fc.nat(4),
  });

  test("a second repair changes nothing, and the order of the rows does not matter", async () => {
    const lab = new Lab();
    const holds = fc.asyncProperty(fc.array(fault, { minLength: 5, maxLength: 40, size: "max" }), async (faults) => {
      const rows = addresses(60);
      for (const { row, column, kind, at } of faults) {
        const typo = [...String(rows[row][column])].with(at % 3, "q").join("");
        rows[row][column] = { typo, swap: PLACES[at][column], blank: null }[kind];
      }
      const { repaired } = await repair(rows, {}, lab);
      expect((await repair(repaired, {}, lab)).repaired).toEqual(repaired);
      expect((await repair(rows.toReversed(), {}, lab)).repaired.toReversed()).toEqual(repaired);
    });
    await fc.assert(holds, { numRuns: 3 });
  });

  test("a clean table comes out as it went in, whatever holds in it by chance", async () => {
    const lab = new Lab();
    const holds = fc.asyncProperty(fc.integer({ min: 8, max: 300 }), fc.nat(), async (size, seed) => {
      const draw = randomBelow(seed);
      const rows = Array.from({ length: size }, (_, id) => ({
        ...{ id, ...PLACES[draw(8)], flag: draw(12) === 0 ? "no" : "yes", team: `team ${draw(size / 2)}` },
        ...{ colour: ["red", "green", "blue", null][draw(4)], amount: draw(20) },
      }));
      expect((await repair(rows, {}, lab)).repaired).toEqual(rows);
    });
    await fc.assert(holds, { numRuns: 4 });
  });
});

describe("corrections", () => {
  test("a clean table raises no question", async () => {
    const draw = randomBelow(1);
    const rows = addresses(120).map((row, n) => ({
      ...row,
      firm: ["IBM", "Acme", "Bolt and Sons", "Northwind"][draw(4)],
      house: `${n + 1}${n % 7 === 0 ? "A" : ""}`,
      stay: ["1 day", "3 days", "12 days"][draw(3)],
      sum: (400 + draw(900)).toLocaleString("en-US"),
      note: ["N/A", "Fragile", "Heavy"][draw(3)],
    }));
    expect((await repair(rows, { questionsLeft: 20 })).questions).toEqual([]);
  });

  test("a few teach the formats of whole columns, also for later rows, and never overwrite a later value", async () => {
    const clean = Array.from({ length: 90 }, (_, id) => ({ id, weight: `${id + 1}`, score: id % 4 ? `${id}` : null }));
    const dirty = clean.map(({ id, weight, score }) => ({
      id,
      weight: `${weight}.0${[" kg", "kg", " kilos"][id % 3]}`,
      score: score ?? "N/A",
    }));
    const { repaired, decisions } = await taught(dirty, clean, 10);
    expect(repaired).toEqual(clean);

    const id = Number(decisions[0].subject.records[0].key);
    const later = await repair([{ id, weight: "500.0 kg", score: "77" }], { decisions });
    expect(later.repaired).toEqual([{ id, weight: "500", score: "77" }]);
  });

  test("they show which sources to believe where the majority is wrong", async () => {
    const draw = randomBelow(3);
    const clean: Row[] = [];
    const dirty: Row[] = [];
    for (let train = 0; train < 30; train++) {
      const [right, wrong] = [`${train}:10`, `${train}:${11 + draw(9)}`];
      for (const site of ["operator", "station", "copy a", "copy b", "copy c", "blog"]) {
        const row = { id: clean.length, site, train: `T${train}` };
        const isWrong = site.startsWith("copy") ? train % 5 > 0 : site === "blog";
        clean.push({ ...row, time: right });
        dirty.push({ ...row, time: site === "blog" ? `${train}:30 (est.)` : isWrong ? wrong : right });
      }
    }
    expect((await taught(dirty, clean, 10)).repaired).toEqual(clean);
  });

  test("one that does not fit the table is reported, and the rest of it is kept", async () => {
    const subject = { records: [{ source: "rows", key: "0" }], cells: { id: "0", size: "1", name: "Ann" } };
    const decisions = [decision(rowQuestion, subject, { values: { size: "big", colour: "red", name: "Anne" } })];
    const { repaired, warnings } = await repair([{ id: 0, size: 1, name: "Ann" }], { decisions });
    expect(repaired).toEqual([{ id: 0, size: 1, name: "Anne" }]);
    expect(warnings).toEqual([expect.stringContaining('"size" cannot hold'), expect.stringContaining("not a column")]);
  });

  test.each([
    ["31/1/2024", "2024-01-31", "5/12/1999", "1999-12-05"],
    ["28 kg", "28", "4 kg", "4"],
    ["5551234567", "(555) 123-4567", "2025550199", "(202) 555-0199"],
    ["Lee, Ann", "Ann Lee", "O'Hara, Pat", "Pat O'Hara"],
    ["$1,200.50", "1200.50", "$7", "7"],
    ["0.052000000000000005%", "0.052", "0.07999999999999999%", "0.08"],
    ["Bend OR", "Bend", "San Diego CA", "San Diego"],
    ["4 Mill St", "4 Mill Street", "9 Stone St", "9 Stone Street"],
    ["ANN LEE", "Ann Lee", "PAT SMITH-JONES", "Pat Smith-Jones"],
  ])("%s → %s generalises to %s → %s", (before, after, other, wanted) => {
    expect(editsFor(before, after).map((edit) => edit.apply(other))).toContain(wanted);
  });
});
