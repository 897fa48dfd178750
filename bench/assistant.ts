// How long the assistant takes to examine a table as that grows, beside one plain scan of the same table.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { findDuplicates } from "@/server/assistant/duplicates";
import { takeSample } from "@/server/assistant/sample";
import { findSymptoms } from "@/server/assistant/symptoms";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 500_000, 5_000_000];
const folder = mkdtempSync(join(tmpdir(), "sluice-bench-"));

async function timed(work: () => Promise<unknown>): Promise<string> {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return `${((performance.now() - started) / 1000).toFixed(2)} s (${((user + system) / 1e6).toFixed(2)} s of CPU)`;
}

for (const rows of sizes) {
  await withDatabase(new Store(folder), async (session) => {
    const table = await session.tables.write(
      sql`
        select n as id, 'Ann ' || left(md5(person::varchar), 8) as name, 'p' || person || '@example.org' as email,
          if(n % 200 = 0, 999, 20 + person % 50) as age, 'D' || person % 40 as depot, 'Town ' || person % 40 as town,
          date '2020-01-01' + (person % 1500)::int as joined, person % 997 / 4 as spent, 'people' as _source, n as _key
        from (select n, n % ${Math.round(0.92 * rows)} as person from range(${rows}) as t(n))`,
      { name: "people" },
    );
    const scan = await timed(() =>
      session.db.run(sql`select max(hash(columns(*))) from ${session.tables.from(table)}`),
    );
    const reasons: string[] = [];
    const examination = await timed(async () => {
      const sample = await takeSample(session, table);
      const symptoms = [...(await findSymptoms(sample)), ...(await findDuplicates(session, table, sample))];
      reasons.push(...symptoms.flatMap((symptom) => symptom.reasons));
    });
    console.log(
      `${rows.toLocaleString("en-US")} rows: examined in ${examination}; scanned in ${scan}\n  ${reasons.join("\n  ")}`,
    );
  });
}
rmSync(folder, { recursive: true });
