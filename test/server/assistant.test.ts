import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { graft } from "@/core/edits/graft";
import { editAt } from "@/core/edits/level";
import { Dice, inventPeople } from "@/scripts/example-people";
import { csvOf } from "../support/csv";
import { writeIn } from "../support/folders";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

let studio: ToyStudio;
beforeAll(async () => {
  studio = await toyStudio();
});
afterEach(() => studio.db.project.updateMany({ data: { deletedAt: new Date() } }));
afterAll(() => studio.close());

const people = inventPeople(new Dice(5), 300);
const TOWNS = ["Leeds", "York", "Bath", "Hull", "Derby", "Luton"];
const clean = people.slice(0, 200).map(({ given, family }, n) => ({
  id: n + 1,
  name: `${given} ${family}`,
  email: `user${n}@example.org`,
  age: 20 + ((n * 7) % 50),
  depot: `D${n % 6}`,
  town: TOWNS[n % 6],
}));

function write(name: string, rows: Record<string, unknown>[]) {
  writeIn(studio.folder, `${name}.csv`, csvOf({ columns: Object.keys(rows[0]), rows }));
}

function read(name: string, rows: Record<string, unknown>[]) {
  write(name, rows);
  return { id: name, type: "read-file", config: { path: `${name}.csv` } };
}

/** A project that has run, and can be advised and take the advice as the canvas does. */
async function advised(...nodes: object[]) {
  const project = await studio.project(...nodes);
  const run = async () => {
    const ended = await project.run({ review: false });
    expect(ended.nodes.flatMap(({ error }) => error ?? [])).toEqual([]);
    return ended;
  };
  await run();
  const { projectId } = project;
  return async (...ids: string[]) => {
    const { steps } = await studio.api.canvas.state({ projectId });
    const feeds = ids.map((step) => {
      const { digest, outputs } = steps[step].result;
      return { step, port: ["table", "tables", "records"].find((port) => outputs[port]), result: digest };
    });
    const advice = await studio.api.assistant.advise({ projectId, feeds });
    return {
      ...advice,
      reasons: Object.fromEntries(advice.steps.map(({ type, reasons }) => [type, reasons])),
      async take(...taken) {
        let { pipeline } = await studio.api.projects.pipeline({ projectId });
        const ends = feeds.map(({ step, port }) => ({ node: step, port }));
        for (const { graph, inline } of taken)
          pipeline = editAt(pipeline, [], studio.context.catalog, (site) =>
            graft(site, graph, ends, { x: 0, y: 0 }, inline),
          );
        await project.edit(...pipeline.nodes);
        await run();
        return Object.fromEntries(pipeline.nodes.map((node) => [node.id, node]));
      },
    };
  };
}

test("a clean table, a list of orders, a survey and an empty table get no suggestions", async () => {
  const orders = clean.map((_, n) => ({
    order: n + 1000,
    name: clean[n % 40].name,
    email: clean[n % 40].email,
    total: n * 1.5,
  }));
  const survey = clean.map((_, n) => ({ smokes: n % 2 ? "often" : "never", visits: n % 3 }));
  writeIn(studio.folder, "empty.csv", "a,b\n");
  const empty = { id: "empty", type: "read-file", config: { path: "empty.csv" } };
  const advise = await advised(read("clean", clean), read("orders", orders), read("survey", survey), empty);
  for (const id of ["clean", "orders", "survey", "empty"]) expect((await advise(id)).reasons).toEqual({});
});

test("each fault gets its node and a true reason; added, the nodes run and are not suggested again", async () => {
  const dirty = clean.map((row, n) => ({
    ...row,
    name: n === 3 ? row.name.replace(" ", "  ") : row.name,
    age: n % 50 === 7 ? 999 : row.age,
    town: n === 12 ? "York" : row.town,
    team: n === 5 ? "SALES" : ["Sales", "Support", "Finance", "Legal", "Stores"][n % 5],
    weight: n % 40 === 1 ? null : 60.5 + (n % 31),
    paid: n === 9 ? "ask Ann" : `${10 + n}.50`,
    phone: n % 2 ? `+44 20 7946 0${100 + n}` : `+442079460${100 + n}`,
  }));
  const again = dirty.slice(100, 110).map((row) => ({ ...row, id: row.id + 500, name: row.name.toLowerCase() }));
  const advise = await advised(read("dirty", [...dirty, ...again, ...dirty.slice(20, 30)]), {
    ...{ id: "out", type: "write-file" },
    ...{ inputs: { table: "dirty" }, config: { path: "mended.csv" } },
  });
  const advice = await advise("dirty");
  expect(advice.reasons).toEqual({
    "clean-text": ['"name" has stray spaces or hidden characters in 1 row.'],
    "find-disguised-missing": ['"age" holds "999" in 5 rows.'],
    parse: ['"paid" is text, but holds numbers. 1 row would be set aside.'],
    "standardise-contacts": [expect.stringMatching(/^"phone" has phone numbers in several forms/)],
    "standardise-values": ['"team" has both "Sales" and "SALES".'],
    repair: expect.arrayContaining(['"town" follows from "depot", except in 1 row.']),
    impute: ['"weight" is empty in 5 rows.'],
    distinct: ["5% of rows are exact copies of another."],
    "resolve-entities": ['5% of rows look like duplicates: another row has the same "name" and "email".'],
  });

  const nodes = await advice.take(...advice.steps.toReversed());
  expect(nodes.out.inputs).toEqual({ table: "distinct" });
  expect(nodes.clean_text.inputs).toEqual({ table: "dirty" });
  expect(readFileSync(join(studio.folder, "mended.csv"), "utf8")).not.toMatch(/,999,|SALES| {2}/);
  expect((await advise("dirty")).reasons).toEqual({});
  const merging = await advise("resolve_entities");
  expect(Object.keys(merging.reasons)).toEqual(["golden-record", "write-file"]);
  await merging.take(...merging.steps);
});

test("of a large table it says that it sampled, and still finds copies that lie far apart", async () => {
  const query = "select n % 90000 as id, if(n % 100 = 0, -1, 20 + n % 40) as age from range(100000) as t(n)";
  const advise = await advised(read("seed", [{ a: 1 }]), {
    id: "big",
    type: "sql",
    inputs: { tables: "seed" },
    config: { query },
  });
  expect((await advise("big")).reasons).toMatchObject({
    "find-disguised-missing": [expect.stringMatching(/^"age" holds "-1" in \d+ of 10,000 sampled rows/)],
    distinct: [expect.stringMatching(/^10% of [\d,]+ sampled rows are exact copies/)],
  });
});

const renamed = (rows) =>
  rows.map(({ name, email, age, town }) => ({ "Full Name": name, mail: email, Age: age, city: town }));

test("several sources are stacked, matched or joined", async () => {
  const visits = clean.map((_, n) => ({ north_id: 1 + (n % 50), minutes: n }));
  const advise = await advised(
    ...[read("north", clean.slice(0, 100)), read("south", clean.slice(100))],
    ...[read("shop", renamed(clean.slice(50))), read("visits", visits)],
  );
  expect((await advise("north", "south")).reasons).toEqual({ union: ['"north" and "south" have the same columns.'] });
  expect((await advise("north", "visits")).reasons).toEqual({
    "find-joins": ['"north_id" of "visits" seems to refer to "id" of "north".'],
  });
  const advice = await advise("north", "shop");
  expect(advice.reasons).toEqual({ "match-schemas": [expect.stringContaining("4 columns alike")] });
  expect((await advice.take(...advice.steps)).map_to_target.inputs).toEqual({
    sources: ["north", "shop"],
    matches: "match_schemas",
  });
});

test("a past pipeline is offered for a similar table, remapped, with what could not be", async () => {
  const query = "select name, town as place, 'town' as word from march where town <> 'Hull'";
  await advised(
    read("march", clean.slice(0, 100)),
    read("april", clean.slice(100)),
    { id: "once", type: "distinct", inputs: { table: "march" }, config: { columns: ["email"] } },
    { id: "places", type: "sql", inputs: { tables: "once" }, config: { query } },
    { id: "out", type: "write-file", inputs: { table: "places" }, config: { path: "out/march.csv" } },
    { id: "all", type: "union", inputs: { tables: ["once", "april"] } },
    { id: "copy", type: "write-file", inputs: { table: "all" }, config: { path: "all.csv" } },
    { id: "tidy", type: "clean-text", inputs: { table: "march" }, config: { columns: ["depot"] } },
  );
  write("new/may", renamed(clean.slice(0, 80)));
  write("new/parts", [
    { id: 1, name: "Bolt" },
    { id: 2, name: "Nut" },
  ]);
  const other = read("other", [{ id: 1, name: "Bolt" }]);
  const advise = await advised({ id: "new", type: "read-folder", config: { path: "new" } }, other);
  expect((await advise("other")).pipelines).toEqual([]);

  const advice = await advise("new");
  const [offer] = advice.pipelines;
  expect(offer.reasons).toEqual(['"may" has 4 of the 6 columns of its "march".']);
  expect(offer.cautions).toEqual([
    'Names in the SQL of "places" were replaced. Read it over.',
    '"tidy" uses "depot", which has no counterpart. Choose a column there.',
    '"april" has no counterpart here, and is left out.',
    'Nothing there was paired with "parts", which will not be used.',
  ]);
  const nodes = await advice.take({ graph: { nodes: offer.graph.nodes.filter(({ id }) => id !== "tidy") } });
  expect(nodes).toMatchObject({
    pick_tables: { inputs: { tables: "new" }, config: { names: ["may"] } },
    once: { config: { columns: ["mail"] } },
    places: {
      config: { query: `select "Full Name", "city" as place, 'town' as word from "may" where "city" <> 'Hull'` },
    },
    copy: { config: { path: "all-2.csv" } },
  });
  expect(readFileSync(join(studio.folder, "out/may.csv"), "utf8")).toContain(`${clean[0].name},Leeds,town`);
});

test("what followed such a node, and what was taught by example, are offered for a like table", async () => {
  const coded = (from: number) =>
    clean.slice(from, from + 50).map(({ id, town }) => ({ town, ref: `AB-${1000 + id}/${10 + (id % 9)}` }));
  const examples = [
    { input: "AB-1001/11", output: "1001" },
    { input: "AB-1017/18", output: "1017" },
  ];
  await advised(
    read("old", coded(0)),
    { id: "taught", type: "transform-by-example", inputs: { table: "old" }, config: { column: "ref", examples } },
    { id: "by_town", type: "sort", inputs: { table: "old" }, config: { by: [{ column: "town" }] } },
  );
  const rows = coded(100).map(({ town, ref }) => ({ city: town, label: ref }));
  const advice = await (await advised(read("fresh", rows)))("fresh");
  expect(advice.reasons).toEqual({
    "transform-by-example": [
      '"label" has the pattern of examples given in "Toy": "AB-1101/12" would become "1101".',
      expect.stringMatching(/^It followed Read .* in "Toy"/),
    ],
    sort: [expect.stringContaining('on a similar table in "Toy"')],
  });
  expect((await advice.take(...advice.steps)).sort.config).toEqual({ by: [{ column: "city" }] });
});
