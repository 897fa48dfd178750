import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Chance } from "@/scripts/schemas/chance";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";
import { TestStudio, until } from "@/test/support/studio";

// The catalogue of a generated lake, through a studio's API: indexing it, searching it, and taking in one more table.
// The baseline for a search reads every file and looks for the exact text. Usage: search.ts [TABLES]

const TABLES = Number(process.argv[2] ?? 2400);
const TRIES = 20;
const PATIENCE_MS = 30 * 60_000;

const chance = new Chance(1);
const words = chance.distinct(5000, () => chance.word(4));
const names = chance.distinct(TABLES, () => chance.word(5));

/** Tables of 30 to 2,000 rows, each with a code, a label, two numbers and a reference to an earlier table. */
function writeLake(folder: string): void {
  const sizes = names.map(() => chance.pick([30, 100, 400, 2000]));
  for (const [place, name] of names.entries()) {
    const parent = chance.below(Math.max(1, place));
    const rows = Array.from({ length: sizes[place] ?? 0 }, (_, row) => [
      `${name}-${row}`,
      `${chance.pick(words)} ${chance.pick(words)}`,
      chance.between(1, 25),
      chance.below(100_000) / 100,
      `${names[parent]}-${chance.below(sizes[parent] ?? 1)}`,
    ]);
    const header = `code,label,quantity,price,${chance.percent(50) ? `${names[parent]}_code` : "ref"}`;
    writeIn(folder, `${name}.csv`, [header, ...rows].join("\n"));
  }
}

function misspelt(word: string): string {
  return word.slice(0, 3) + word.slice(4);
}

const SEARCHES: Readonly<Record<string, () => string>> = {
  "a table's name": () => chance.pick(names),
  "a value": () => chance.pick(words),
  "a misspelt value": () => misspelt(chance.pick(words)),
  "the start of a value": () => chance.pick(words).slice(0, 3),
  "a column that every table has": () => "price",
  "four words": () => `quantities ${chance.pick(names)} ${chance.pick(words)} ${misspelt(chance.pick(words))}`,
};

async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function report(label: string, work: () => unknown): Promise<void> {
  console.log(`${label}: ${((await milliseconds(work)) / 1000).toFixed(2)} s`);
}

const folder = newFolder();
writeLake(folder);
const studio = await TestStudio.start(folder);
const { catalogue } = studio.api;

function untilHeld(tables: number, withJoins: boolean): Promise<unknown> {
  return until(
    async () => {
      const status = await catalogue.status.query({});
      return status.tables === tables && !(withJoins && status.refreshing);
    },
    "the catalogue",
    PATIENCE_MS,
  );
}

try {
  await report(`Until ${TABLES} tables can be searched`, () => untilHeld(TABLES, false));
  await report("From then until their joins are known", () => untilHeld(TABLES, true));
  for (const [label, next] of Object.entries(SEARCHES)) {
    const times: number[] = [];
    for (let turn = 0; turn < TRIES; turn++) {
      times.push(await milliseconds(() => catalogue.search.query({ query: next(), limit: 50 })));
    }
    times.sort((a, b) => a - b);
    console.log(
      `Searching for ${label}: median ${times[TRIES / 2]?.toFixed(0)} ms, worst ${times.at(-1)?.toFixed(0)} ms`,
    );
  }
  await report("Baseline, reading every file for one exact word", () => {
    const pattern = new RegExp(`\\b${chance.pick(words)}\\b`, "i");
    const files = readdirSync(folder).filter((name) => name.endsWith(".csv"));
    return files.filter((name) => pattern.test(readFileSync(join(folder, name), "utf8")));
  });
  writeIn(folder, "newcomer.csv", "visit,place\n1,harbour\n2,quay\n");
  await report("Until one more table has been noticed and can be searched", () => untilHeld(TABLES + 1, false));
} finally {
  await studio.stop();
  removeFolder(folder);
}
