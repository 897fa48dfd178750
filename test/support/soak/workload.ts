const ROWS = 50;
/** With the detour through text, these make a job last long enough for a kill to land in it. */
const ROUNDS = 20_000;
const TUNED_EVERY = 10;
const SALTS = [0, 500];

function hashing(salt: number) {
  return `select n, sum((n * r + ${salt})::text::bigint % 1009)::int as h from input, range(${ROUNDS}) as t(r) group by n`;
}

function hash(n: number, salt: number) {
  let sum = 0;
  for (let r = 0; r < ROUNDS; r++) sum += (n * r + salt) % 1009;
  return sum;
}

/** Of two salts, takes the one that gives the higher total, so its candidates run as child workflows. */
const TUNED = {
  type: "self-tune",
  inputs: { input: "input" },
  config: {
    vary: [{ node: "hashed", setting: "query", values: SALTS.map(hashing) }],
    goal: { kind: "sql", query: "select sum(h) from hashed" },
  },
  body: {
    inputs: ["input"],
    nodes: [{ id: "hashed", type: "sql", inputs: { tables: "$input" } }],
    outputs: [{ name: "hashed", from: "hashed" }],
  },
};

const PLAIN = { type: "sql", inputs: { tables: "input" }, config: { query: hashing(0) } };

/** One run's source, pipeline and right answer. No two runs have a row in common, so the cache answers none of them. */
export function workload(run: number) {
  const values = Array.from({ length: ROWS }, (_, row) => run * ROWS + row);
  const isTuned = run % TUNED_EVERY === 1;
  const [source, output] = [`in/${run}.csv`, `out/${run}.jsonl`];
  const query = "select n, h - n as left_over from input join hashed using (n) order by n";
  return {
    source,
    output,
    csv: `n\n${values.join("\n")}\n`,
    nodes: [
      { id: "input", type: "read-file", config: { path: source, name: "input" } },
      { id: "hashed", ...(isTuned ? TUNED : PLAIN) },
      { id: "joined", type: "sql", inputs: { tables: ["input", "hashed"] }, config: { query } },
      { id: "save", type: "write-file", inputs: { table: "joined" }, config: { path: output } },
    ],
    /** Worked out here, with neither Sluice nor DuckDB. */
    expected() {
      const total = (sums: number[]) => sums.reduce((sum, each) => sum + each);
      const sumsFor = (salt: number) => values.map((n) => hash(n, salt));
      const [best = []] = (isTuned ? SALTS : [0]).map(sumsFor).sort((a, b) => total(b) - total(a));
      return values.map((n, row) => `${JSON.stringify({ n, left_over: (best[row] ?? 0) - n })}\n`).join("");
    },
  };
}
