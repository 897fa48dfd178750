import { appendFileSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { messageOf } from "@/core/errors";
import { writeTableFile } from "@/engine/formats/write-table-file";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import type { Read } from "@/nodes/read/make-table";
import { readOneTable } from "@/nodes/read/read-tables";
import { newFolder, removeFolder, writeIn } from "@/test/support/folders";

// Reading, beside DuckDB turning the same CSV into Parquet with no checks; and how soon a limit refuses a file.
// Usage: npx tsx bench/reading.ts [rows]

const ROWS = Number(process.argv[2] ?? 5_000_000);
const FEWER_ROWS = Math.min(ROWS, 200_000);
const MB = 2 ** 20;

const folder = newFolder();
const store = new Store(join(folder, "store"));

async function timed<T>(label: string, work: () => Promise<T>): Promise<{ seconds: number; result: T }> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(before);
  console.log(
    `${label.padEnd(48)}${seconds.toFixed(2).padStart(8)} s${((user + system) / 1e6).toFixed(2).padStart(8)} s CPU`,
  );
  return { seconds, result };
}

await withDatabase(store, async (session) => {
  const read = (path: string): Promise<Read> =>
    readOneTable({ name: path, path, digest: "" }, {}, { types: "auto" }, session);
  async function people(name: string, rows: number): Promise<string> {
    await session.db.run(sql`
      copy (
        select 'p' || n as id, 'Name' || hash(n) % 40000 as surname, date '1940-01-01' + (hash(n, 1) % 24000)::int as born,
          hash(n, 2) % 200 || ' Long Road, Town' || hash(n, 3) % 600 as address, '07' || hash(n, 4) % 1000000000 as phone,
          if(n % 3 = 0, null, 'user' || n || '@example.org') as email, (hash(n, 5) % 100000 / 100)::decimal(9, 2) as paid
        from range(${rows}) as numbers(n)
      ) to ${join(folder, name)}`);
    return join(folder, name);
  }

  const large = await people("large.csv", ROWS);
  const plain = await timed(`${ROWS} rows, CSV to Parquet, DuckDB alone`, () =>
    session.db.run(sql`copy (from read_csv(${large}, all_varchar = true)) to ${join(folder, "plain.parquet")}`),
  );
  const ours = await timed(`${ROWS} rows, CSV to Parquet, Sluice`, async () =>
    writeTableFile(session, (await read(large)).table, "parquet", join(folder, "ours.parquet")),
  );
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(`${(ours.seconds / plain.seconds).toFixed(1)} times DuckDB alone, in at most ${peak} MB\n`);

  const clean = await people("clean.csv", FEWER_ROWS);
  const { table } = (await timed(`${FEWER_ROWS} rows, read CSV`, () => read(clean))).result;
  const dirty = join(folder, "dirty.csv");
  copyFileSync(clean, dirty);
  appendFileSync(dirty, "too,short\n");
  await timed(`${FEWER_ROWS} rows, read CSV with a bad row`, () => read(dirty));
  for (const format of ["xlsx", "json", "jsonl"] as const) {
    const file = join(folder, `people.${format}`);
    await timed(`${FEWER_ROWS} rows, write ${format}`, () => writeTableFile(session, table, format, file));
    await timed(`${FEWER_ROWS} rows, read ${format}`, () => read(file));
  }

  console.log();
  const pastLimits = {
    "wide.csv": `${"x,".repeat(20_000)}\n`.repeat(50),
    "long.csv": `a,b\n1,${"x".repeat(40 * MB)}`,
    "deep.json": "[".repeat(MB),
    "deep.xml": "<a>".repeat(MB),
    "packed.csv.gz": gzipSync(Buffer.alloc(200 * MB, "0")),
  };
  for (const [name, content] of Object.entries(pastLimits)) {
    const file = writeIn(folder, name, content);
    const { result } = await timed(`refuse ${name}`, () => read(file).then(() => "", messageOf));
    if (!result.includes("past the limit")) throw new Error(`${name} was not refused for its size: ${result}`);
  }
}).finally(() => removeFolder(folder));
