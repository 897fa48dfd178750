import { expect, test } from "vitest";
import { reuser, rulingOf } from "@/core/reuse";
import { abbreviationQuestion } from "@/nodes/clean/abbreviation-join/questions";
import { changeRuleQuestion } from "@/nodes/clean/review/questions";
import { clusterQuestion } from "@/nodes/clean/standardise-values/questions";
import { spellingQuestion } from "@/nodes/integrate/golden-record/questions";
import { columnQuestion } from "@/nodes/integrate/match-schemas/questions";
import { catalog } from "@/nodes/specs";
import { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";

const YES = { apply: true };

function reused(kind, earlier, asked) {
  const objections = new Set<string>(earlier.flatMap((decided) => rulingOf(kind, decided).rejected));
  return reuser(kind, earlier, objections)({ id: "", kind: kind.kind, ...asked })?.answer;
}

const match = (column, samples, { shown = ["phone"], taken = [], targets = ["phone", "fax"] } = {}) => {
  const evidence = { name: null, values: null, format: null, distribution: null, via: null };
  const candidates = shown.map((target) => ({ target, score: 0.5, evidence, reason: "", samples: [] }));
  return {
    subject: { source: samples[0], column, targetTable: null },
    detail: { samples, candidates, targets, taken },
  };
};

test("a column match needs a telling name and like values, or shared values", () => {
  const again = (earlier, asked) => reused(columnQuestion, [{ ...earlier, answer: { target: "phone" } }], asked);
  const tel = match("tel_no", ["0113 496"]);
  expect(again(tel, match("Tel No", ["020 7946"], { targets: ["Phone"] }))).toEqual({ target: "Phone" });
  expect(again(tel, match("tel_no", ["a@example.org"]))).toBeUndefined();
  expect(again(tel, match("tel_no", ["020 7946"], { taken: ["phone"] }))).toBeUndefined();
  expect(again(tel, match("tel_no", ["020 7946"], { targets: ["fax"] }))).toBeUndefined();
  for (const vague of ["id", "Name", "column_3"])
    expect(again(match(vague, ["1", "2"]), match(vague, ["1", "2"]))).toBeUndefined();
  expect(again(match("name", ["Ann", "Bob"]), match("name", ["Bob", "Ann", "Eve"]))).toEqual({ target: "phone" });
});

test("a match that was passed over, or answers that disagree, are asked", () => {
  const to = (target, shown) => ({ ...match("tel", ["1"], { shown }), answer: { target } });
  expect(reused(columnQuestion, [to("phone", []), to("fax", [])], match("tel", ["2"]))).toBeUndefined();
  const onlyPhone = match("tel", ["2"], { targets: ["phone"] });
  expect(reused(columnQuestion, [to("phone", []), to("fax", [])], onlyPhone)).toEqual({ target: "phone" });
  expect(reused(columnQuestion, [to("phone", []), to("fax", ["phone"])], onlyPhone)).toBeUndefined();
});

const spelling = (column, rule) => ({
  subject: { column, rule, from: "x", to: "y" },
  detail: { entities: 3, examples: [] },
});
const change = (column, confidence) => ({
  subject: { column, rule: '"0" means missing' },
  detail: { suggested: 1, applied: 0, confidence, examples: [] },
});
const short = (word, long, score, leastUnshown = 1) => ({
  subject: { short: word, long },
  detail: { pairs: 2, leastUnshown, examples: [{ left: `a ${score}`, right: "b", score, evidence: "" }] },
});
const program = (column, words) => ({ subject: { source: words, column }, detail: { program: words } });

test.each([
  [true, spellingQuestion, spelling("address", "abbreviation"), spelling("line1", "abbreviation")],
  [true, spellingQuestion, spelling("author", "order"), spelling("Author", "order")],
  [false, spellingQuestion, spelling("name", "order"), spelling("name", "order")],
  [false, spellingQuestion, spelling("born", "offset"), spelling("born", "offset")],
  [true, changeRuleQuestion, change("pulse", 0.55), change("Pulse", 0.8)],
  [false, changeRuleQuestion, change("pulse", 0.8), change("pulse", 0.55)],
  [false, changeRuleQuestion, change("pulse", 0.8), change("children", 0.8)],
  [false, changeRuleQuestion, change("value", 0.8), change("value", 0.8)],
  [true, abbreviationQuestion, short("univ", "university", 0.6), short("univ", "university", 0.4)],
  [true, abbreviationQuestion, short("", "ltd", 0.4), short("", "ltd", 0.6)],
  [false, abbreviationQuestion, short("", "north", 0.6), short("", "north", 0.4)],
  [false, abbreviationQuestion, short("", "north", 0.6), short("", "north", 0.6, 0.3)],
  [true, transformationQuestion, program("postcode", "In capitals."), program("post_code", "In capitals.")],
  [false, transformationQuestion, program("postcode", "In capitals."), program("postcode", "The first word.")],
])("an approval applies again: %s (case %#)", (applies, kind, earlier, asked) => {
  expect(reused(kind, [{ ...earlier, answer: YES }], asked)).toEqual(applies ? YES : undefined);
  for (const answer of [{ apply: false }, null]) expect(reused(kind, [{ ...earlier, answer }], asked)).toBeUndefined();
});

test("a cluster is merged only if every doubtful spelling was, and short codes only in the same column", () => {
  const cluster = (column, winner, ...doubtful) => {
    const members = [winner, ...doubtful].map((value) => ({
      ...{ value, count: 1, why: "", confidence: 0.5 },
      standing: value === winner ? "winner" : "suggested",
    }));
    return { subject: { column, values: [winner, ...doubtful] }, detail: { winner, members } };
  };
  const answer = { write: "California", apart: [] };
  const again = (asked) =>
    reused(clusterQuestion, [{ ...cluster("region", "California", "CA", "Calif."), answer }], asked);
  expect(again(cluster("region", "CA", "Calif."))).toEqual(answer);
  expect(again(cluster("where", "California", "Calif."))).toEqual(answer);
  expect(again(cluster("where", "California", "CA"))).toBeUndefined();
  expect(again(cluster("region", "California", "Calif.", "Carolina"))).toBeUndefined();
});

test("nothing that is about single records is ever reused", () => {
  const kinds = [...catalog.values()].flatMap(({ asks = [] }) => asks).filter(({ precedents }) => precedents);
  expect([...new Set(kinds.map(({ kind }) => kind))].sort()).toEqual([
    ...["abbreviation", "change-rule", "column", "spelling", "transformation", "value-cluster"],
  ]);
});
