import { expect, test } from "vitest";
import { SCREENS } from "@/components/questions/screens";
import { catalog } from "@/nodes/specs";
import { inWords, WORDINGS } from "@/nodes/wording";

const kinds = [...new Set([...catalog.values()].flatMap((spec) => spec.asks ?? []).map(({ kind }) => kind))];

test.each(kinds)("questions of the kind %s have a screen and a wording", (kind) => {
  expect([...SCREENS.keys()]).toContain(kind);
  expect([...WORDINGS.keys()]).toContain(kind);
});

test("a decision has words with and without detail, when it was skipped, and when its kind is unknown", () => {
  const subject = {
    records: [
      { source: "shop", key: "4" },
      { source: "crm", key: "17" },
    ],
  };
  expect(inWords({ kind: "pair", subject, detail: null, answer: { match: false } })).toEqual({
    title: "Record pairs",
    about: "crm 17 and shop 4",
    verdict: "Different",
  });
  const cells = [
    { column: "id", left: "C-17", right: null },
    { column: "name", left: "Ada Moss", right: "A. Moss" },
  ];
  expect(inWords({ kind: "audit", subject, detail: { cells } }).about).toBe("Ada Moss and A. Moss (crm 17, shop 4)");
  expect(inWords({ kind: "pair", subject, answer: null }).verdict).toBe("Skipped");
  expect(inWords({ kind: "odd", subject: { n: 1 }, answer: { keep: true } })).toEqual({
    title: "odd",
    about: '{"n":1}',
    verdict: '{"keep":true}',
  });
});
