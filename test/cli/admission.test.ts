import { expect, test } from "vitest";
import { admit } from "@/cli/worker/admission";

const own = { kind: "temporal", address: "127.0.0.1:7000", namespace: "default" } as const;
const code = (...editions: string[]) => ({
  release: "1.2.0+aa",
  plugIns: editions.map((edition) => ({ name: `./${edition}`, edition })),
});
const join = (applicant = {}, studio = {}) =>
  admit(
    { code: code(), machine: "one", workspace: "/annex", ...applicant },
    { code: code(), host: own, machine: "one", payloadKey: "", ...studio },
  );

test("a worker joins the studio's own server on its machine, and a cluster from anywhere", () => {
  const cluster = { ...own, isCluster: true };
  expect(join()).toEqual(own);
  expect(join({ machine: "two" }, { host: cluster })).toEqual(cluster);
  expect(join({ machine: "two", address: "tunnel:1" })).toEqual({ ...cluster, address: "tunnel:1" });
  expect(join({ code: code("a", "b") }, { code: code("b", "a") })).toEqual(own);
});

test.each([
  [{ machine: "two" }, {}, "can be reached only on one"],
  [{ code: { ...code(), release: "1.2.0+bb" } }, {}, "This worker is Sluice 1.2.0+bb, and the studio is 1.2.0+aa."],
  [
    { code: code("a") },
    { code: code("a", "b") },
    'lacks the studio\'s plug-in "./b". Name a copy in /annex/config.json',
  ],
  [{ code: code("a") }, {}, 'does not have this worker\'s plug-in "./a"'],
  [{}, { host: { kind: "in-process", reason: "it was turned off." } }, "the studio has none: it was turned off."],
])("%j is refused by %j", (applicant, studio, reason) => {
  expect(() => join(applicant, studio)).toThrow(reason);
});
