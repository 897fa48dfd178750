import { rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { saveConnection } from "@/engine/databases/connections";
import { dictionary } from "@/server/catalogue/dictionary";
import { asCsv, HAULIER } from "../support/depots";
import { writeIn } from "../support/folders";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

async function open() {
  const studio = await toyStudio();
  onTestFinished(() => studio.close());
  return studio;
}

/** Waits until the catalogue is at rest in a state that passes the test. */
function rested(studio: ToyStudio, passes: (status) => boolean, source = "folder") {
  return studio.relayUntil(async () => {
    const status = await studio.api.catalogue.status({ source });
    return !status.refreshing && passes(status) && status;
  }, "the catalogue");
}

test("a folder's catalogue follows its files, and keeps what people say", async () => {
  const studio = await open();
  const api = studio.api.catalogue;
  expect((await rested(studio, ({ error }) => error)).error).toContain("holds no table");
  for (const name of ["depots", "vans", "trips"]) writeIn(studio.folder, `${name}.csv`, asCsv(HAULIER[name]));
  await rested(studio, ({ tables }) => tables === 3);
  expect(await studio.api.projects.list()).toEqual([]);

  await api.annotate({ table: "vans", description: "=cmd|' /c calc'!A1 leased" });
  await api.annotate({ table: "vans", tags: ["fleet", "fleet"] });
  await expect(api.annotate({ table: "vans", column: "wheels", tags: [] })).rejects.toThrow("no such column");
  expect((await api.search({ query: "leased fleet" })).hits[0]).toMatchObject({ table: "vans", coverage: 1 });
  const request = new Request("http://127.0.0.1/api/catalogue/dictionary?format=csv");
  const rows = parse(await (await dictionary(studio.context, request)).text(), { columns: true, bom: true });
  expect(rows.find(({ column }) => column === "home")).toMatchObject({
    refers_to: "depots.code",
    table_description: "'=cmd|' /c calc'!A1 leased",
    table_tags: "fleet",
  });

  const [path] = (await api.paths({ from: "trips", to: "depots" })).paths;
  expect(path).toMatchObject({ tables: ["trips", "vans", "depots"], kept: 40, rows: 40 });
  const { projectId } = await api.addToCanvas({ tables: ["vans"] });
  await api.addToCanvas({ projectId, tables: path.tables, joins: path.joins });
  const run = await studio.settled((await studio.api.runs.start({ projectId })).id);
  const joined = await studio.api.results.rows({ result: run.nodes.find(({ id }) => id === "joined").result });
  expect(joined.total).toBe(40);
  expect(joined.columns).toEqual(expect.arrayContaining(["trip", "plate", "vans_plate", "town"]));
  expect(joined.rows.flat()).not.toContain(null);

  await api.decide({ id: path.joins[1], verdict: "rejected" });
  expect((await api.paths({ from: "trips", to: "depots" })).paths).toEqual([]);
  writeIn(studio.folder, "staff.csv", asCsv(HAULIER.staff));
  rmSync(join(studio.folder, "trips.csv"));
  await studio.relayUntil(async () => (await api.search({ query: "okoro" })).total === 1, "the new table");
  await rested(studio, () => true);
  expect(await api.joins({})).toMatchObject([{ table: "vans", verdict: "rejected" }]);
  expect((await api.tables({})).find(({ table }) => table === "vans")).toMatchObject({ joins: 0, tags: ["fleet"] });

  await api.decide({ id: path.joins[1], verdict: null });
  await rested(studio, () => true);
  expect(await api.joins({})).toMatchObject([{ table: "vans", verdict: null, kind: "foreign-key" }]);
  expect(await studio.db.auditEntry.findMany()).toMatchObject([
    { person: "tester", deed: 'took back a verdict on joining "vans" to "depots" in the catalogue' },
  ]);
});

test("a database is read again only on request", async () => {
  const studio = await open();
  const file = join(studio.folder, "shop.sqlite");
  const database = new Sqlite(file);
  onTestFinished(() => void database.close());
  database.exec(`
    create table shelves (code text primary key); insert into shelves values ('AB-1'), ('CD-2'), ('EF-3');
    create table jars (shelf text references shelves); insert into jars values ('AB-1'), ('CD-2'), ('EF-3'), ('AB-1')`);
  await saveConnection(studio.workspace, { name: "shop", kind: "sqlite", file });
  const source = "database:shop";
  await rested(studio, ({ tables }) => tables === 2, source);

  database.exec("create table lids (size text)");
  const [{ id }] = await studio.api.catalogue.joins({ source });
  await studio.api.catalogue.decide({ source, id, verdict: "confirmed" });
  expect((await rested(studio, () => true, source)).tables).toBe(2);
  await studio.api.catalogue.refresh({ source });
  await rested(studio, ({ tables }) => tables === 3, source);
  expect(await studio.api.catalogue.joins({ source })).toMatchObject([{ verdict: "confirmed", kind: "foreign-key" }]);
});
