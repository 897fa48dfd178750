import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { graphOf } from "@/engine/ontology/from-pipeline";
import { importOntology } from "@/engine/ontology/import";
import { writeOntology } from "@/engine/ontology/write";
import { catalog } from "@/nodes/specs";
import { writeIn } from "../../support/folders";
import { column, PREFIXES, result, step } from "../../support/ontologies";
import { toyStudio } from "../../support/toy-studio";

const PLACES = { catalog, raw: "raw", zones: "zones", earlier: new Set<string>() };

function imported(text: string, others: Record<string, string> = {}, places = PLACES) {
  const beside = async (name: string) => (name in others ? { name, text: PREFIXES + others[name] } : undefined);
  return importOntology({ name: "rules.ttl", text: text.startsWith("<?") ? text : PREFIXES + text }, beside, places);
}

//  bars ─▶ nutty ─┬─▶ nuts ─▶ total ─▶ [sums]        [allergens] ─▶ heavy ─▶ [warnings]
//    │            └─▶ [allergens]                    bars.sample ─▶ [names]
//    └─▶ tested ◀─ labs ─▶ [tested]
const LAB = [
  column("bars", "hazelnut", ["nutty"]),
  column("bars", "walnut", ["nutty", "nuts"]),
  step("nutty", "filter", "lambda x : x.hazelnut or x.walnut", ["nuts", "allergens"]),
  step("nuts", "map", "lambda x : x.hazelnut + 10 * x.walnut", ["total"]),
  step("total", "reduce", "lambda total, x : total + x.nuts", ["sums"], { initial: "100" }),
  result("sums"),
  result("allergens"),
  column("allergens", "walnut", ["heavy"]),
  step("heavy", "filter", "lambda x : x.walnut > 2 and x.sample != '<&\">'", ["warnings"]),
  result("warnings"),
  column("bars", "sample", ["names", "joined"]),
  result("names"),
  column("labs", "bar", ["joined"]),
  step("joined", "procedure", "left_join", ["tested"], { first: "labs" }),
  result("tested"),
].join("");

const ZONES = {
  sums: "total\n132\n",
  allergens: "sample,hazelnut,walnut\nb,2,0\nc,0,3\n",
  warnings: "sample,hazelnut,walnut\nc,0,3\n",
  names: "sample\na\nb\nc\n",
  tested: "bar,lab,hazelnut,walnut\nb,North,2,0\nz,South,,\n",
};

/** As many more steps as it takes for the ontology to become rule sets. They form one chain. */
const PADDING = [
  column("bars", "walnut", ["link0"]),
  ...Array.from({ length: 110 }, (_, n) =>
    step(`link${n}`, "filter", `lambda x : x.walnut < ${200 - n}`, [n < 109 ? `link${n + 1}` : "padded"]),
  ),
  result("padded", "padded", { format: "jsonl" }),
].join("");

async function zonesOf({ nodes }) {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  writeIn(studio.folder, "raw/bars.csv", "sample,hazelnut,walnut\na,0,0\nb,2,0\nc,0,3\n");
  writeIn(studio.folder, "raw/labs.csv", "bar,lab\nb,North\nz,South\n");
  const run = await (await studio.project(...nodes)).run();
  expect(run.nodes.flatMap(({ error }) => error ?? [])).toEqual([]);
  const read = (zone: string) => readFileSync(join(studio.folder, `zones/${zone}.csv`), "utf8").replaceAll("\r", "");
  return Object.fromEntries(Object.keys(ZONES).map((zone) => [zone, read(zone)]));
}

test("steps chain, share inputs, join and read earlier zones, as a node each", async () => {
  const { pipeline, warnings } = await imported(LAB + step("idle", "filter", "lambda x : 1", []));
  expect(pipeline.nodes.filter(({ type }) => type === "rule")).toHaveLength(6);
  expect(warnings).toEqual(['Left out 1 step with no way to a zone: "idle".']);
  expect(await zonesOf(pipeline)).toEqual(ZONES);
});

test("a large ontology becomes rule sets, which give the same zones after an export and another import", async () => {
  const first = await imported(LAB + PADDING);
  expect(first.pipeline.nodes.length).toBeLessThan(10);
  const { pipeline } = await imported(await writeOntology(graphOf(first.pipeline, catalog), "rdf"));
  expect(await zonesOf(pipeline)).toEqual(ZONES);
});

test.each(["ttl", "rdf"] as const)("what is exported as %s imports as the same pipeline", async (format) => {
  const databases =
    column("orders", "sum", ["big"], { connection: "shop", schema: "sales" }) +
    step("big", "filter", "lambda x : x.sum > 9", ["out"]) +
    result("out", "out", { connection: "lake" });
  const { pipeline } = await imported(LAB + databases);
  const again = await imported(await writeOntology(graphOf(pipeline, catalog), format));
  const byId = ({ nodes }) => Object.fromEntries(nodes.map((node) => [node.id, node]));
  expect(byId(again.pipeline)).toEqual(byId(pipeline));
  expect(byId(pipeline).orders.config).toMatchObject({
    connection: "shop",
    read: { table: "orders", schema: "sales" },
  });
  expect(byId(pipeline).out_zone).toMatchObject({
    type: "write-database",
    config: { connection: "lake", table: "out" },
  });
});

test("steps are reused from an imported ontology, whose own zones are left alone", async () => {
  const own = `<> owl:imports <http://example.org/shared/lab> . dl:nuts dl:partOf dl:scored .
    dl:mine dl:layer "Information Layer"; dl:uses dl:nutty; dl:partOf dl:picked .
    ${column("tins", "walnut", ["mine"])}${result("picked")}${result("scored")}`;
  const { graph } = await imported(own, { "lab.ttl": LAB });
  expect(graph.results.map(({ name }) => name)).toEqual(["picked", "scored"]);
  expect(graph.steps).toMatchObject([
    { name: "mine", from: ["tins"], function: "lambda x : x.hazelnut or x.walnut" },
    { name: "nutty", from: ["bars"] },
    { name: "nuts", from: ["nutty"] },
  ]);
});

test("a source is an earlier ontology's zone if no raw table has its name", async () => {
  const text = column("allergens", "walnut", ["out"]) + result("out");
  const { pipeline } = await imported(text, {}, { ...PLACES, earlier: new Set(["allergens"]) });
  expect(pipeline.nodes[0]).toMatchObject({ type: "read-file", config: { path: "zones/allergens.csv" } });
});

const through = (type: string, source: string, zone = "out") =>
  column("t", "a", ["s"]) + step("s", type, source, ["out"]) + result("out", zone);

test.each([
  [
    through("filter", "lambda x : open('notes.txt')"),
    '<http://barents.dl/s>: The function cannot be used: "open" is not supported.',
  ],
  [through("sort", "lambda x : 1"), '<http://barents.dl/s>: Its type is "sort"'],
  [through("procedure", "os.system"), '<http://barents.dl/s>: There is no procedure "os.system"'],
  [through("procedure", "sort(up=1)"), '<http://barents.dl/s>: The arguments of "sort" do not fit'],
  [through("filter", "lambda x : 1", "../../etc/x"), "<http://barents.dl/out>: Its zone"],
  [through("filter", "lambda x : 1", "t"), "It is part of itself"],
  [`${through("filter", "lambda x : 1")} dl:s dl:function "lambda x : 2" .`, "two values of dl:function"],
  [column("t", "a", ["ghost"]) + result("out"), "It is part of <http://barents.dl/ghost>, of which nothing is known."],
  [result("out"), "<http://barents.dl/out>: Nothing is part of it."],
  [
    column("t", "a", ["out"]) + result("out", "out", { connector: "file" }),
    'names the connector "file", but no plug-in can write that',
  ],
  [column("t", "a", ["out"]) + result("out", "out", { format: "exe" }), "must end in one of"],
  ["<> owl:imports <http://example.org/far> .", "imports <http://example.org/far>. Put that ontology beside it"],
  ["dl:a dl:b", '"rules.ttl" is not valid Turtle'],
  [
    '<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    '"rules.ttl" is not valid RDF/XML',
  ],
  ["", "The ontology has no result"],
])("a faulty ontology is refused, naming the resource: %#", (text, message) =>
  expect(imported(text)).rejects.toThrow(message),
);

test("a pipeline with other nodes is not exported", () => {
  const nodes = [
    { id: "read", type: "read-file", config: { path: "a.csv" } },
    { id: "few", type: "sample", inputs: { table: "read" } },
  ];
  expect(() => graphOf({ version: 1, name: "", nodes }, catalog)).toThrow('no word for "few"');
});

const file = (id: string, path: string) => ({ id, type: "read-file", config: { path } });
const written = (table: string, path: string) => ({
  id: `${table}_out`,
  type: "write-file",
  inputs: { table },
  config: { path },
});

test.each([
  [file("a", "2023/sales.csv"), file("b", "2024/sales.csv"), written("a", "x.csv"), written("b", "y.csv")],
  [file("a", "a.csv"), file("b", "b.csv"), written("a", "north/sales.csv"), written("b", "south/sales.csv")],
  [file("a", "in/sales.csv"), file("b", "b.csv"), written("a", "x.csv"), written("b", "out/sales.csv")],
])("two places that an import would take for one are not exported: %#", (...nodes) => {
  expect(() => graphOf({ version: 1, name: "", nodes }, catalog)).toThrow('"sales" would stand for both');
});

test("a join keeps its left table where two steps are named alike, and where it is a zone", async () => {
  const sides = ["a", "b"].map(
    (side) =>
      column(side, "n", []).replace(" .", `; dl:partOf <http://barents.dl/${side}/clean> .`) +
      step(`${side}/clean`, "filter", "lambda x : x.n", ["both", `${side}_zone`]) +
      result(`${side}_zone`),
  );
  const { graph } = await imported(
    sides.join("") +
      step("both", "procedure", "left_join", ["out"], { first: "http://barents.dl/b/clean" }) +
      ["a_zone", "b_zone"].map((zone) => column(zone, "n", ["again"])).join("") +
      step("again", "procedure", "left_join", ["out"], { first: "b_zone" }) +
      result("out"),
  );
  const inputOf = (wanted: string) => graph.steps.find(({ name }) => name === wanted).from[0];
  expect([inputOf(inputOf("both")), inputOf(inputOf("again"))]).toEqual(["b", "b"]);
});

test("a column that is part of a result arrives there beside a reduce of its table", async () => {
  const total = step("total", "reduce", "lambda total, x : total + x.a", ["out"]);
  const { graph } = await imported(column("t", "a", ["total", "out"]) + total + result("out"));
  expect(graph.results[0].from).toEqual(["out columns", "total"]);
});

test("a raw table keeps its name beside a database's table of that name", async () => {
  const remote = column("db", "a", ["out"], { source: "t", connection: "shop" });
  const { graph } = await imported(remote + column("t", "a", ["out"]) + result("out"));
  expect(graph.sources.find(({ connector }) => !connector.connection).name).toBe("t");
});

test("readers' and writers' settings outlast an export", async () => {
  const reading = { key: "id", dateOrder: "dmy", columns: [{ name: "E-mail", rename: "email" }] };
  const nodes = [
    { id: "crm", type: "read-file", config: { path: "in/crm.csv", ...reading } },
    { id: "all", type: "read-folder", config: { path: "in", types: "text" } },
    { id: "shop", type: "pick-tables", inputs: { tables: "all" }, config: { names: ["shop"] } },
    { ...written("crm", ""), config: { path: "x.csv", delimiter: ";", withOrigin: true } },
    {
      id: "db",
      type: "write-database",
      inputs: { table: "shop" },
      config: { connection: "lake", table: "stock", keys: ["sku"] },
    },
  ];
  const { pipeline } = await imported(await writeOntology(graphOf({ version: 1, name: "", nodes }, catalog), "ttl"));
  const { key, ...overrides } = reading;
  expect(pipeline.nodes.filter(({ type }) => type !== "pick-tables").map(({ config }) => config)).toEqual([
    { path: "raw", keys: { crm: key }, files: [{ file: "crm.csv", ...overrides }] },
    { path: "raw", types: "text" },
    { path: "zones/x.csv", delimiter: ";", withOrigin: true },
    { connection: "lake", table: "stock", mode: "create", keys: ["sku"] },
  ]);

  const withSettings = (settings: string) => imported(column("a", "b", ["out"]) + result("out", "out", { settings }));
  await expect(withSettings("[1")).rejects.toThrow("not a JSON object");
  await expect(withSettings('{"colour": 1}')).rejects.toThrow("colour");
  expect((await withSettings('{"path": "../x.csv"}')).pipeline.nodes.at(-1).config).toEqual({ path: "zones/out.csv" });
});
