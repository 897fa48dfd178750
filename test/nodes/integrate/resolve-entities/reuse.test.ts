import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { carryCosine, measureDrift, noteCosine } from "@/nodes/integrate/resolve-entities/compare/drift";
import { gramCosine, gramRarity } from "@/nodes/integrate/resolve-entities/compare/grams";
import type { Dictionary } from "@/nodes/integrate/resolve-entities/records/records";
import { Lab } from "../../../support/lab";
import { adverts, KINDS, monthOf, people } from "../../../support/populations";
import { decide, resolvePopulation } from "./harness";

afterEach(() => vi.unstubAllEnvs());

function digests({ table }: Awaited<ReturnType<typeof resolvePopulation>>) {
  return ["records", "pairs", "compared"].map((port) => table(port).digest);
}

test.each([
  ["people", people(400)],
  ["titles", KINDS["products in two shops"](300)],
  ["long texts", adverts(200)],
])("reuses last month's comparisons of %s, and gives what a first run would", async (_, population) => {
  const lab = new Lab();
  expect((await resolvePopulation(monthOf(population, 0), {}, lab)).report.blocking.reused).toBe(0);
  await resolvePopulation(monthOf(population, 1), {}, lab);
  const warm = await resolvePopulation(monthOf(population, 2), {}, lab);
  const cold = await resolvePopulation(monthOf(population, 2));

  expect(digests(warm)).toEqual(digests(cold));
  expect(warm.report.model).toEqual(cold.report.model);
  const { reused, compared } = warm.report.blocking;
  expect(reused / compared).toBeGreaterThan(0.2);
  expect(reused).toBeLessThan(compared);
});

test("compares nothing again after a round of answers, and everything for a column that is compared otherwise", async () => {
  const lab = new Lab();
  const population = people(200);
  await resolvePopulation(population, {}, lab);
  const { blocking } = (await resolvePopulation(population, { decisions: [decide("r1", "r2", false)] }, lab)).report;
  expect(blocking.reused).toBe(blocking.compared);
  const settings = { columns: [{ column: "surname", comparison: "exact" }] };
  expect((await resolvePopulation(population, { settings }, lab)).report.blocking.reused).toBe(0);
});

test("gives the same result under a tight memory limit", async () => {
  const population = KINDS["organisation names"](2500);
  const run = async () => {
    const result = await resolvePopulation(population, { settings: { listCompared: "never" } });
    return [result.entityOf, await result.rows("pairs"), result.report];
  };
  const roomy = await run();
  vi.stubEnv("SLUICE_MEMORY_MB", "40");
  expect(await run()).toEqual(roomy);
});

test("a cosine stays within its carried bounds, however the rarity of grams changes", () => {
  const text = fc
    .array(fc.stringMatching(/^[abc]{1,4}$/), { minLength: 1, maxLength: 6 })
    .map((words) => words.join(" "));
  const holders = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 4, maxLength: 4 });
  function column(texts: string[], counts: number[]) {
    const starts = Int32Array.from([0, 0, ...texts.map((_, index) => texts.slice(0, index + 1).join("").length)]);
    const chars = Uint16Array.from(texts.join(""), (char) => char.charCodeAt(0));
    const field = {
      chars,
      starts,
      counts: Int32Array.of(0, ...counts),
      hashes: [],
      values: [],
    } as unknown as Dictionary;
    return { ...field, rarity: gramRarity(field) };
  }
  fc.assert(
    fc.property(fc.array(text, { minLength: 4, maxLength: 4 }), holders, holders, (texts, then, now) => {
      const [old, field] = [column(texts, then), column(texts, now)];
      const bounds = new Uint8Array(2);
      noteCosine(bounds, 0, gramCosine(old, 1, 2), gramCosine(old, 1, 2));
      carryCosine(measureDrift({ field, before: old.rarity }), 1, 2, bounds, 0, [0, 1]);
      const steps = 255 * gramCosine(field, 1, 2);
      expect(steps).toBeGreaterThanOrEqual(bounds[0]);
      expect(steps).toBeLessThan(bounds[1] + 1e-6);
    }),
    { numRuns: 25 },
  );
});
