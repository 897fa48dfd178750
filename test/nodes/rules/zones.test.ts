import { expect, test } from "vitest";
import { cleanUp } from "@/engine/cache/clean-up";
import { storedFiles } from "@/engine/cache/inventory";
import { UseCaseZones } from "@/engine/zones/use-case";
import { databaseLab } from "../../support/database-lab";
import { Lab } from "../../support/lab";
import { putRaw } from "../../support/zones";

const JARS = [
  { jar: "a", grams: 200 },
  { jar: "b", grams: 900 },
];
const rules = [
  { function: "lambda x : x.grams > 500" },
  { type: "map", function: "lambda x : x.grams / 1000", into: "kilos" },
];

test("the raw zone gives the latest versions, and a later source takes no table's name", async () => {
  const lab = new Lab();
  await expect(lab.run("read-raw")).rejects.toThrow("The raw zone is empty");
  await putRaw(lab.workspace.root, "south", "stock.csv", "n\n1\n", new Date("2025-01-01"));
  await putRaw(lab.workspace.root, "north", "stock.tsv", "n\n2\n", new Date("2025-02-01"));
  await putRaw(lab.workspace.root, "south", "stock.csv", "n\n3\n", new Date("2025-03-01"));
  async function read(settings = {}) {
    const { tables } = (await lab.run("read-raw", { settings })).tables;
    return Object.fromEntries(
      await Promise.all(tables.map(async (table) => [table.name, (await lab.rows(table))[0].n])),
    );
  }
  expect(await read()).toEqual({ stock: 3, "north/stock": 2 });
  expect(await read({ source: "north" })).toEqual({ stock: 2 });
  expect(await read({ asOf: "2025-01-15T00:00:00Z" })).toEqual({ stock: 1 });
  await expect(read({ source: "west" })).rejects.toThrow('only of "north" and "south"');
});

test("a virtual zone stores nothing, gives what a materialised one does, and both outlast clean-up", async () => {
  const lab = new Lab();
  const inputs = { table: await lab.table("jars", JARS, { key: "jar" }) };
  const artifacts = async () => (await storedFiles(lab.store, "artifacts")).length;
  const before = await artifacts();
  await lab.run("zone", { inputs, settings: { name: "live", storage: { kind: "virtual" }, rules } });
  // The input's manifest, and the step's report and result.
  expect((await artifacts()) - before).toBe(3);
  expect((await lab.run("zone", { inputs, settings: { rules } })).unchanged).toBe(false);
  expect((await lab.run("zone", { inputs, settings: { rules } })).unchanged).toBe(true);

  await cleanUp(lab.workspace, { needed: [], results: [] }, { limitBytes: 0, purge: true });
  for (const name of ["live", "Jars"]) {
    expect(await (await lab.run("read-zone", { settings: { name } })).rows("table", { withOrigin: true })).toEqual([
      { jar: "b", grams: 900, kilos: 0.9, _source: "jars", _key: "b" },
    ]);
  }
});

test("a zone refuses a wrong definition, and another pipeline's name", async () => {
  const lab = new Lab();
  const table = await lab.table("jars", JARS);
  const fill = (settings: Record<string, unknown>, tables = [table]) =>
    lab.run("zone", { inputs: { table: tables }, settings });
  const storage = { kind: "virtual" };
  await expect(fill({ storage, rules: [{ function: "lambda x : x.lid" }] })).rejects.toThrow('no column "lid"');
  await expect(fill({ storage, query: "from read_csv('jars.csv')" })).rejects.toThrow("only the connected tables");
  await expect(fill({ name: "all" }, [table, { ...table, name: "lids" }])).rejects.toThrow("Put {table} in its name");

  await fill({});
  const zones = new UseCaseZones(lab.workspace.root);
  await zones.save({ ...(await zones.get("jars")), project: "another" });
  await expect(fill({})).rejects.toThrow("filled by another pipeline");
});

test("a zone in a database replaces its own table, and nobody else's", async () => {
  const { lab, sql, cells } = await databaseLab();
  const storage = { kind: "database", connection: "db" };
  const fill = async (name: string, rows: typeof JARS) =>
    lab.run("zone", { inputs: { table: await lab.table(name, rows) }, settings: { storage } });
  await fill("jars", JARS);
  await fill("jars", JARS.slice(1));
  expect(await cells("jars")).toEqual([["b", 900]]);
  await sql("create table lids (jar text, grams integer)", "insert into lids values ('z', 1)");
  await expect(fill("lids", JARS)).rejects.toThrow("exists already");
  expect(await cells("lids")).toEqual([["z", 1]]);
});
