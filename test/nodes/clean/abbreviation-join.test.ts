import { expect, test } from "vitest";
import { Dictionary } from "@/nodes/clean/abbreviation-join/dictionary";
import { joinNames } from "@/nodes/clean/abbreviation-join/join-names";
import { readNames } from "@/nodes/clean/abbreviation-join/names";
import { abbreviationQuestion, namePairQuestion } from "@/nodes/clean/abbreviation-join/questions";
import { evidenceOf, stepsOf } from "@/nodes/clean/abbreviation-join/report";
import { abbreviatedNames } from "../../support/abbreviated-names";
import { type Call, decision, Lab } from "../../support/lab";

function joined(left: string[], right: string[], sharing?: number) {
  return joinNames(readNames(left), readNames(right), { dictionary: new Dictionary(), sharing })
    .filter(({ score }) => score >= 0.7)
    .map((pair) => `${left[pair.left]} = ${right[pair.right]}`)
    .sort();
}

const OTHERS = ["History", "Urban Planning", "Fine Art"];

test.each([
  ["ME", "Mechanical Engineering"],
  ["MechEng", "Mechanical Engineering"],
  ["mecheng", "Mechanical Engineering"],
  ["Mgmt", "Management"],
  ["Warf Sod 1,5 mg", "Warfarin Sodium 1.5 milligrams"],
  ["U.S.A.", "United States of America"],
  ["R&D", "Research and Development"],
  ["EE Lab", "Electrical Engineering Laboratory"],
  ["Mech Eng", "Department of Mechanical Engineering"],
  ["Dept of Mechanical Eng", "Department of Mech Engineering"],
  ["Univ. Tokyo Med. J.", "Medical Journal, University of Tokyo"],
  ["Tidal Stud.", "Tidal Studies: An International Review"],
  ["Ecole Polytech", "École polytechnique"],
  ["Моск. гос. унив.", "Московский государственный университет"],
])("joins %s and %s, whichever side has which", (short, long) => {
  expect(joined([short], [long, ...OTHERS])).toEqual([`${short} = ${long}`]);
  expect(joined([long, ...OTHERS], [short])).toEqual([`${long} = ${short}`]);
});

test.each([
  ["Austria", "Australia"],
  ["Niger", "Nigeria"],
  ["Sudan", "South Sudan"],
  ["Bldg 1", "Building 12"],
  ["Ser. A", "Series B"],
  ["Henry VI", "Henry VIII"],
  ["Org Chem I", "Organic Chemistry II"],
  ["Warf Sod 10 mg", "Warfarin Sodium 10 mcg"],
  ["Warf Sod 10 mg", "Warfarin Sodium 10 micrograms"],
  ["Warfarin Sodium 5 mg", "Warfarin Sodium .5 mg"],
  ["Tablet 1/2 mg", "Tablet 1.2 mg"],
  ["Children aged <5", "Children aged >5"],
  ["Freezer 20", "Freezer -20"],
  ["C", "C++"],
  ["?", "!"],
])("leaves %s and %s alone", (short, long) => {
  expect(joined([short], [long, ...OTHERS])).toEqual([]);
});

test("an abbreviation that fits two names goes to the one that is still free, or to neither", () => {
  const long = ["Mechanical Engineering", "Marine Ecology"];
  expect(joined(["ME"], long)).toEqual([]);
  expect(joined(["ME", "Mar Ecol"], long, 0)).toEqual(["ME = Mechanical Engineering", "Mar Ecol = Marine Ecology"]);
});

test("two spellings of one name are no rivals", () => {
  expect(joined(["Mar Ecol", "MAR. ECOL."], ["Marine Ecology", "marine ecology"], 0)).toHaveLength(4);
});

test("learns what the columns leave out, and a word that stands for another", () => {
  const subjects = ["Botany", "Geology", "Linguistics", "Pharmacy", "Zoology", "Astronomy", "Chemistry", "Nursing"];
  const short = subjects.map((subject) => subject.slice(0, 4));
  expect(joined(short.slice(0, 1), ["Faculty of Botany"])).toEqual([]);
  expect(
    joined(
      short,
      subjects.map((subject) => `Faculty of ${subject}`),
    ),
  ).toHaveLength(8);
  const sacks = (unit: string) => subjects.map((subject) => `${subject} Paper ${unit}`);
  expect(joined(sacks("lb"), sacks("pound"))).toHaveLength(8);
  expect(joined(sacks("A"), sacks("B"))).toEqual([]);
});

test("finds generated abbreviations among strangers, with evidence that reads back", () => {
  const { long, short, truth } = abbreviatedNames(1000);
  const pairs = joinNames(readNames(short), readNames(long), { dictionary: new Dictionary() });
  const accepted = pairs.filter(({ score }) => score >= 0.7);
  const right = accepted.filter((pair) => truth.get(short[pair.left]) === long[pair.right]).length;
  expect(right / accepted.length).toBeGreaterThan(0.99);
  expect(right / truth.size).toBeGreaterThan(0.99);
  expect(pairs.map(({ steps }) => stepsOf(evidenceOf(steps)))).toEqual(pairs.map(({ steps }) => steps));
});

async function run(call: Call = {}, dictionary?: Record<string, string>[]) {
  const lab = new Lab();
  const rows = (...names: (string | null)[]) => names.map((name, id) => ({ id, name }));
  const result = await lab.run("abbreviation-join", {
    inputs: {
      left: await lab.table("short", rows("MechEng", "ME", "Poli Sci", "Course 6", "MechEng", null), { key: "id" }),
      right: await lab.table(
        "full",
        rows("Mechanical Engineering", "Marine Ecology", "Political Science", "Computing"),
        { key: "id" },
      ),
      ...(dictionary && { dictionary: await lab.table("known", dictionary) }),
    },
    settings: { column: "name", partners: "many" },
    ...call,
  });
  return { ...result, keys: (await result.rows()).map((row) => `${row.left_key}-${row.right_key}`) };
}

test("gives pairs of rows, the joined table, the rest and its dictionary, and asks about rules", async () => {
  const result = await run({ questionsLeft: 5 });
  expect(result.keys).toEqual(["0-0", "2-2", "4-0"]);
  expect((await result.rows("joined"))[1]).toEqual({
    id: 2,
    name: "Poli Sci",
    id_right: 2,
    name_right: "Political Science",
  });
  expect((await result.rows("unmatchedLeft")).map(({ id }) => id)).toEqual([1, 3, 5]);
  expect(await result.rows("dictionary")).toContainEqual({
    short: "mech",
    long: "mechanical",
    pairs: 1,
    origin: "learned",
  });
  expect(result.table("suggestions").rows).toBe(2);
  expect(result.questions.map(({ subject }) => subject.long).sort()).toEqual([
    "marine ecology",
    "mechanical engineering",
  ]);
});

test("obeys a dictionary, and verdicts on rules and pairs", async () => {
  const decisions = [
    decision(abbreviationQuestion, { short: "me", long: "marine ecology" }, { apply: true }),
    decision(abbreviationQuestion, { short: "poli", long: "political" }, { apply: false }),
    decision(namePairQuestion, { left: "MechEng", right: "Mechanical Engineering" }, { match: false }),
  ];
  const result = await run({ decisions, questionsLeft: 5 }, [{ Short: "Course 6", Long: "Computing" }]);
  expect(result.keys).toEqual(["1-1", "3-3"]);
  expect(result.questions).toEqual([]);
  await expect(run({}, [{ a: "x" }])).rejects.toThrow('needs the columns "short" and "long"');
});
