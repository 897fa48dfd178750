// A filter and a map through a zone, beside the hand-written DuckDB query on the same stored table.
// npx tsx bench/zones.ts [ROWS]

import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DELIVERY_FORMATS, type DeliveryFormat } from "@/core/grants";
import type { Zone } from "@/core/zones";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Store } from "@/engine/store";
import { AS_PARQUET } from "@/engine/tables";
import { zoneTable } from "@/engine/zones/compute";
import { UNRESTRICTED } from "@/engine/zones/restrict";
import { streamZone } from "@/engine/zones/stream";

const ROWS = Number(process.argv[2] ?? 5_000_000);
const ROUNDS = 5;
const TARGET = 1.2;
const COPY_OPTIONS = { csv: sql`format csv`, jsonl: sql`format json`, parquet: AS_PARQUET };

const folder = await mkdtemp(join(tmpdir(), "sluice-bench-"));
const store = new Store(folder);

const samples = await withDatabase(store, ({ tables }) =>
  tables.write(
    sql`
      select range as sample, 'Bar no. ' || (hash(range) % 50000) as product,
        ['Bremen', 'Lyon', 'Turin', 'Ghent'][1 + range % 4] as plant, date '2024-01-01' + (range % 700)::int as tested,
        (hash(range, 1) % 100000) / 100 as weight, hash(range, 2) % 3 = 0 as hazelnut, hash(range, 3) % 4 = 0 as walnut,
        'samples' as _source, range::varchar as _key
      from range(${ROWS})`,
    { name: "samples" },
  ),
);

const zone: Pick<Zone, "name" | "definition"> = {
  name: "nuts",
  definition: {
    tables: [samples],
    rules: [
      { type: "filter", function: "lambda x : x.hazelnut or x.walnut" },
      { type: "map", function: "lambda x : x.weight * 2 + 1", into: "packed" },
    ],
  },
};

function byHand(format: DeliveryFormat): Promise<number> {
  return withDatabase(store, async ({ db, tables, scratch }) => {
    const file = join(scratch, "out");
    await db.run(sql`
      copy (
        select sample, product, plant, tested, weight, hazelnut, walnut, weight * 2 + 1 as packed
        from ${tables.from(samples)} where hazelnut or walnut
      ) to ${file} (${COPY_OPTIONS[format]})`);
    return (await stat(file)).size;
  });
}

async function throughZone(format: DeliveryFormat): Promise<number> {
  let bytes = 0;
  const request = { zone, terms: UNRESTRICTED, format, forMachines: false };
  for await (const chunk of await streamZone(store, request, new AbortController().signal)) bytes += chunk.length;
  return bytes;
}

function storedByHand(): Promise<number> {
  return withDatabase(store, async ({ db, tables, scratch }) => {
    const file = join(scratch, "out");
    await db.run(sql`
      copy (select *, weight * 2 + 1 as packed from ${tables.from(samples)} where hazelnut or walnut)
      to ${file} (${AS_PARQUET})`);
    return (await stat(file)).size;
  });
}

async function materialised(): Promise<number> {
  const { digest } = await withDatabase(store, (session) => zoneTable(session, zone.name, zone.definition));
  return (await stat(store.path(digest))).size;
}

type Cost = { seconds: number; cpu: number; bytes: number };

async function cost(work: () => Promise<number>): Promise<Cost> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const bytes = await work();
  const { user, system } = process.cpuUsage(usage);
  return { seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6, bytes };
}

function median(costs: readonly Cost[], field: keyof Cost): number {
  return costs.map((each) => each[field]).sort((a, b) => a - b)[Math.floor(costs.length / 2)] ?? 0;
}

try {
  console.log(
    `${ROWS.toLocaleString("en-US")} rows, the median of ${ROUNDS} rounds; the target is at most ${TARGET} times`,
  );
  const contests = [
    ...DELIVERY_FORMATS.map(
      (format) => [`virtual, as ${format}`, () => byHand(format), () => throughZone(format)] as const,
    ),
    ["materialised", storedByHand, materialised] as const,
  ];
  for (const [title, baseline, ourWay] of contests) {
    const [hand, zoned]: [Cost[], Cost[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      hand.push(await cost(baseline));
      zoned.push(await cost(ourWay));
    }
    const compared = (field: keyof Cost): string => {
      const [ours, theirs] = [median(zoned, field), median(hand, field)];
      return `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(ours / theirs).toFixed(2)} times`;
    };
    const sizes = [zoned, hand].map((costs) => median(costs, "bytes").toLocaleString("en-US")).join(" against ");
    console.log(`${title}: ${compared("seconds")}; CPU ${compared("cpu")}; ${sizes} bytes`);
  }
} finally {
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
