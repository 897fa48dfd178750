import { expect, test } from "vitest";
import { merge, splitOff } from "@/components/node-views/resolve/regroup";

const records = (keys: string) => [...keys].map((key) => ({ source: "s", key }));
const made = (keys: string, match: boolean) => ({
  question: keys,
  subject: { records: records(keys) as never },
  answer: { match },
});
const inWords = ({ set }: ReturnType<typeof merge>) =>
  set.map(({ subject, answer }) => subject.records.map(({ key }) => key).join(answer.match ? "=" : "≠"));

test("a split takes back only the earlier matches that cross it", () => {
  const split = splitOff(records("ab"), records("cd"), [
    made("bd", true),
    made("cd", true),
    made("ax", true),
    made("bc", false),
  ]);
  expect(inWords(split)).toEqual(["a=b", "a≠c", "a≠d"]);
  expect(split.remove).toEqual(["bd"]);
});

test("a merge takes back only the earlier refusals between its entities", () => {
  const merged = merge([records("ab"), records("c")], [made("bc", false), made("cx", false), made("ab", true)]);
  expect(inWords(merged)).toEqual(["a=b", "a=c"]);
  expect(merged.remove).toEqual(["bc"]);
});
