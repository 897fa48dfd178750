import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { leastSure } from "@/algorithms/programs/doubts";
import { contradictionIn, learn } from "@/algorithms/programs/learn";
import { readMoment, writtenIn } from "@/algorithms/programs/moments";
import { rounded } from "@/algorithms/programs/numbers";
import { compile } from "@/algorithms/programs/run";
import { inWords } from "@/algorithms/programs/words";
import { rowsOf, TASKS, teach } from "../support/transform-tasks";

function taught(pairs: Record<string, string>, others: string[] = []) {
  const examples = Object.entries(pairs).map(([input, output]) => ({ inputs: [input], output }));
  const rows = [...Object.keys(pairs), ...others].map((input) => [input]);
  const learned = learn(examples, rows);
  const run = compile(JSON.parse(JSON.stringify(learned.program)));
  return {
    learned,
    examples,
    rows,
    results: others.map((input) => run([input])),
    words: inWords(learned.program, ["x"]),
  };
}

test.each(Object.entries(TASKS))("learns from at most five examples: %s", (_, task) => {
  expect(teach(rowsOf(task, 1)).wrong).toBeUndefined();
});

describe("invents nothing", () => {
  test.each([
    [{ "ada@engine.org": "engine.org" }, ["no address", "n/a", ""]],
    [{ "Ada King": "King, Ada", "Alan Turing": "Turing, Alan" }, ["Cher", "1234"]],
    [{ "25/12/2020": "2020-12-25", "1/2/2003": "2003-02-01" }, ["31/02/2020", "12/25/2020", "soon", "you may go"]],
    [{ "1.256": "1.26", "7.1": "7.10" }, ["unknown", "1,5", "1.2.3", "12345678901234567890.5"]],
    [{ M: "Male", F: "Female" }, ["X", "Mx"]],
    [{ NY: "New York" }, ["NJ", "CA"]],
  ])("from %j for %j", (pairs, strangers) => {
    expect(taught(pairs, strangers).results).toEqual(strangers.map(() => null));
  });
});

test("counts characters as a reader does", () => {
  expect(taught({ ab12cd: "ab1", "x-yz9": "x-y" }, ["𠮷野家です", "e\u0301te\u0301s", "👩‍👩‍👧🇫🇷é!"]).results).toEqual([
    "𠮷野家",
    "e\u0301te\u0301",
    "👩‍👩‍👧🇫🇷é",
  ]);
});

test("the unlabelled rows settle what the examples leave open", () => {
  const example = { "02/02/2020": "2 February" };
  expect(taught(example, ["03/04/2020", "12/25/2020", "01/30/2020"]).results[0]).toBe("4 March");
  expect(taught(example, ["03/04/2020", "25/12/2020", "30/01/2020"]).results[0]).toBe("3 April");
});

test("is least sure where the best programs disagree, and where none applies", () => {
  const { learned, examples, rows } = taught({ "Ada King": "King" }, [
    ...Array(500).fill("Alan Turing"),
    "Mary Fairfax Somerville",
    "12345",
  ]);
  const doubts = leastSure(learned, examples, rows, 5);
  expect(doubts.map(({ inputs, cause }) => [inputs[0], cause])).toEqual([
    ["12345", "does-not-apply"],
    ["Mary Fairfax Somerville", "programs-disagree"],
  ]);
  expect([doubts[1].output, ...doubts[1].alternatives]).toEqual(expect.arrayContaining(["Somerville", "Fairfax"]));
});

test("puts programs in words", () => {
  expect(taught({ "a.b@c.org": "C.ORG", "dd@e.net": "E.NET" }).words).toEqual([
    "Write what follows the first “@” in x, in capitals.",
  ]);
  expect(taught({ "1234.567": "$1,234.57", "8": "$8.00" }).words).toEqual([
    "Write “$”; then the number in x, with 2 decimals, with “,” between thousands.",
  ]);
  expect(taught({ "10:47": "10:30", "19:15": "19:00" }).words).toEqual([
    "Write the time in x, rounded down to 30 minutes, in the form “17:04”.",
  ]);
});

test("takes hundreds of examples, and looks up those that follow no rule", () => {
  const examples = [...rowsOf(TASKS["initial and surname"], 3, 300), { inputs: ["Prince"], output: "The Artist" }];
  const { program } = learn(examples, []);
  expect(program.lookups).toEqual(examples.slice(-1));
  expect(compile(program)(["Ada King"])).toBe("A. King");
});

test("gives every example's output, whatever the examples are and in whatever order", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abAB019 .,-/:é𠮷\\(*"), maxLength: 10 });
  const example = fc.record({ inputs: fc.tuple(text), output: text });
  fc.assert(
    fc.property(fc.array(example, { minLength: 1, maxLength: 4 }), (examples) => {
      fc.pre(!contradictionIn(examples));
      const { program } = learn(examples, []);
      const run = compile(program);
      expect(examples.map(({ inputs }) => run(inputs) ?? "")).toEqual(examples.map(({ output }) => output));
      expect(learn(examples.toReversed(), []).program).toEqual(program);
    }),
    { numRuns: 40 },
  );
});

test("rounds decimals as they are written, not as they are stored", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e11 }), (thousandths) => {
      const cents = (direction: "nearest" | "down") => Math.round(100 * rounded(thousandths / 1000, direction, 0.01));
      expect([cents("nearest"), cents("down")]).toEqual([
        Math.floor((thousandths + 5) / 10),
        Math.floor(thousandths / 10),
      ]);
    }),
  );
});

test("reads the dates that JavaScript writes", () => {
  fc.assert(
    fc.property(fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }), (date) => {
      const parts = { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
      const second = Math.floor(date.getTime() / 1000) % 86_400;
      const american = (["medium", "full"] as const).map((dateStyle) =>
        date.toLocaleString("en-US", { timeZone: "UTC", dateStyle, timeStyle: "medium" }),
      );
      for (const text of [date.toISOString(), date.toUTCString(), ...american]) {
        expect(readMoment(text, writtenIn("mdy"))).toEqual({ ...parts, second });
      }
    }),
  );
});
