import { availableParallelism } from "node:os";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { withDatabase } from "@/engine/session";
import { TASKS } from "@/nodes/integrate/resolve-entities/work/crew";
import { GRAIN, intoParts, WORTH_THREADS } from "@/nodes/integrate/resolve-entities/work/effort";
import { comparing, describing } from "@/nodes/integrate/resolve-entities/work/stages";
import { Stowage } from "@/nodes/integrate/resolve-entities/work/stowage";
import { withCompany } from "../../../support/company";
import { Lab } from "../../../support/lab";
import { KINDS, monthOf, type Population, people } from "../../../support/populations";
import { resolvePopulation } from "./harness";

afterEach(() => vi.restoreAllMocks());

/** Makes a table of a few hundred records count as a large one. */
function cutFinely() {
  vi.spyOn(GRAIN, "chunk", "get").mockReturnValue(40_000);
  vi.spyOn(GRAIN, "part", "get").mockReturnValue(40_000);
}

function watchParts() {
  return [vi.spyOn(comparing.part, "run"), vi.spyOn(describing.part, "run")];
}

async function outcomeOf(population: Population, lab = new Lab()) {
  const { tables, report, questions, state } = await resolvePopulation(population, { questionsLeft: 5 }, lab);
  return { tables, report, questions, state };
}

test.each([
  ["people", people(400), "probabilistic"],
  ["titles", KINDS["products in two shops"](300), "text"],
])("gives the same bytes for %s whether or not the pairs are split into parts", async (_, population, matcher) => {
  const whole = await outcomeOf(population);
  expect(whole.report.matcher).toBe(matcher);

  cutFinely();
  withCompany();
  const [compare, describe] = watchParts();
  const lab = new Lab();
  expect(await outcomeOf(population, lab)).toEqual(whole);
  expect(compare.mock.calls.length).toBeGreaterThan(1);
  expect(describe.mock.calls.length > 1).toBe(matcher === "text");
  const told = [...compare.mock.calls, ...describe.mock.calls].map(([args]) => args);
  expect(JSON.stringify(told)).not.toContain(lab.folder);
});

test("does nothing twice for having waited for its parts, which reuse last month's comparisons", async () => {
  cutFinely();
  const population = KINDS["products in two shops"](300);
  async function secondMonth() {
    const lab = new Lab();
    await outcomeOf(monthOf(population, 0), lab);
    const tasks = Object.keys(TASKS).map((name) => vi.spyOn(TASKS, name as never).mockClear());
    return { ...(await outcomeOf(monthOf(population, 1), lab)), done: tasks.map(({ mock }) => mock.calls.length) };
  }
  const [compare] = watchParts();
  const alone = await secondMonth();
  expect(compare).not.toHaveBeenCalled();
  expect(alone.report.blocking.reused).toBeGreaterThan(0);

  withCompany();
  expect(await secondMonth()).toEqual(alone);
  expect(compare).toHaveBeenCalled();
});

test("threads give the same bytes as one thread alone", async () => {
  cutFinely();
  const population = people(400);
  const here = vi.spyOn(TASKS, "compareChunk");
  const alone = await outcomeOf(population);
  expect(here).toHaveBeenCalled();

  here.mockClear();
  vi.spyOn(WORTH_THREADS, "records", "get").mockReturnValue(0);
  expect(await outcomeOf(population)).toEqual(alone);
  expect(here.mock.calls.length === 0).toBe(availableParallelism() > 1);
});

test("makes no parts of a small job", async () => {
  withCompany();
  const parts = watchParts();
  await outcomeOf(KINDS["products in two shops"](300));
  expect(parts.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

test("deals every chunk once and in order, into parts that differ by one at most", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 500 }), fc.nat(2000), (length, tenths) => {
      const chunks = Array.from({ length }, (_, index) => index);
      const parts = intoParts(chunks, (tenths / 10) * GRAIN.part);
      const sizes = parts.map((part) => part.length);
      expect(parts.flat()).toEqual(chunks);
      expect(Math.min(...sizes)).toBeGreaterThanOrEqual(Math.max(1, Math.max(...sizes) - 1));
      expect(parts.length).toBeLessThanOrEqual(Math.max(1, tenths / 10));
    }),
  );
});

test("gets stowed arrays back as they were, in shared memory", () =>
  withDatabase(new Lab().store, (session) =>
    fc.assert(
      fc.asyncProperty(fc.int32Array(), fc.float64Array(), fc.uint16Array(), async (whole, real, chars) => {
        const value = { whole, fields: [undefined, { name: "array", real, chars: chars.subarray(1) }] };
        const stowed = await new Stowage(session).put(value);
        const other = new Stowage(session);
        const back = other.get<typeof value>(stowed);
        expect(back).toEqual(value);
        expect(back.whole.buffer).toBeInstanceOf(SharedArrayBuffer);
        expect(await other.put(back)).toEqual(stowed);
      }),
      { numRuns: 10 },
    ),
  ));
