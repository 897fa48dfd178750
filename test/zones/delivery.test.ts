import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer, get, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { columnTerms, treatmentsOf } from "@/core/grants";
import { withDatabase } from "@/engine/session";
import { sql } from "@/engine/sql";
import { Credentials } from "@/server/access/credentials";
import { Guard } from "@/server/access/guard";
import { Delivery } from "@/server/zones/delivery";
import { writeIn } from "../support/folders";
import { type ToyStudio, toyStudio } from "../support/toy-studio";

/** In falling order of salary. */
const STAFF = `badge,name,region,salary,note
B-71,Zoë,north,91234,=1+cmd()
B-72,Ada,south,81234,
B-73,Ben,north,71234,"two
lines"
`;

let studio: ToyStudio;
let server: Server;
let port: number;

async function publish(name: string, config = {}, csv = STAFF) {
  writeIn(studio.folder, "staff.csv", csv);
  const project = await studio.project(
    { id: "staff", type: "read-file", config: { path: "staff.csv", key: "badge" } },
    { id: "zone", type: "zone", inputs: { table: "staff" }, config: { name, takeOver: true, ...config } },
  );
  expect((await project.run()).status).toBe("done");
}

async function reader(...grants: object[]) {
  const { id, token } = await studio.api.readTokens.create({ name: "Auditor", grants } as never);
  const headers = { authorization: `Bearer ${token}` };
  const ask = (path: string, init = {}) => fetch(`http://127.0.0.1:${port}${path}`, { headers, ...init });
  const read = (file: string) => ask(`/api/delivery/${file}`);
  const rows = async (zone: string) =>
    (await (await read(`${zone}.jsonl`)).text())
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { id, token, headers, ask, read, rows };
}

beforeAll(async () => {
  studio = await toyStudio();
  server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  port = (server.address() as AddressInfo).port;
  const delivery = new Delivery(studio.context);
  const guard = new Guard({ port }, new Credentials(async () => studio.db, "the owner's token"), {
    studio: async (_, response) => void response.end("the studio"),
    delivery: (request, response) => delivery.answer(request, response),
  });
  server.on("request", (request, response) => guard.answer(request, response));
  await publish("staff");
  await publish('pay/"é"', { storage: { kind: "virtual" }, rules: [{ function: "lambda x : x.salary > 80000" }] });
});

afterAll(async () => {
  server.closeAllConnections();
  server.close();
  await studio.close();
});

test("a zone comes as CSV, JSON Lines or Parquet, and text stays text", async () => {
  const { read, rows } = await reader({ zone: "STAFF" }, { zone: 'pay/"é"' });
  const csv = Buffer.from(await (await read("staff.csv")).arrayBuffer());
  expect(csv.toString().startsWith("\uFEFFbadge,name,region,salary,note\n")).toBe(true);
  expect(parse(csv, { columns: true, bom: true }).map(({ note }) => note)).toEqual(["'=1+cmd()", "", "two\nlines"]);
  expect(await (await read("staff.csv?forMachines=true")).text()).toBe(STAFF);
  expect((await rows("staff"))[1]).toEqual({ badge: "B-72", name: "Ada", region: "south", salary: 81234, note: null });

  const response = await read(`${encodeURIComponent('pay/"é"')}.parquet`);
  expect(response.headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''pay__%C3%A9_.parquet");
  const file = writeIn(studio.folder, "got.parquet", new Uint8Array(await response.arrayBuffer()));
  const got = await withDatabase(studio.workspace.store, ({ db }) =>
    db.rows(sql`select name from read_parquet(${file})`),
  );
  expect(got).toEqual([{ name: "Zoë" }, { name: "Ada" }]);

  const nobody = await reader({ zone: "staff", filter: "lambda x : x.salary < 0" });
  expect(await (await nobody.read("staff.csv")).text()).toBe("badge,name,region,salary,note\n");
  expect(await nobody.rows("staff")).toEqual([]);
});

test("a token cannot read another zone or the rest of the API, and a revoked one reads nothing", async () => {
  const { id, token, headers, ask, read } = await reader({ zone: "staff" });
  const [other, absent] = [await read(`${encodeURIComponent('pay/"é"')}.csv`), await read("nothing.csv")];
  expect([other.status, await other.text()]).toEqual([404, await absent.text()]);
  expect(await (await ask("/api/delivery")).json()).toMatchObject([{ name: "staff" }]);
  for (const path of ["/", "/api/projects", "/api/zones/download?zone=staff", "/api/deliveryx", `/?token=${token}`])
    expect((await ask(path)).status).toBe(401);
  const [climbing] = await once(
    get({ host: "127.0.0.1", port, path: "/api/delivery/../projects/1/decisions.csv", headers }),
    "response",
  );
  expect(climbing.resume().statusCode).toBe(404);
  expect((await ask("/api/delivery/staff.csv", { method: "DELETE" })).status).toBe(405);
  expect(JSON.stringify(await studio.db.readToken.findMany())).not.toContain(token);

  await studio.api.readTokens.revoke({ tokenId: id });
  for (const path of ["/api/delivery", "/api/delivery/staff.csv"]) expect((await ask(path)).status).toBe(401);
});

test("a masked or dropped column shows in no format, nor in the order, the keys or the metadata", async () => {
  const grant = {
    zone: "staff",
    filter: "lambda x : x.region == 'north'",
    drop: ["Salary", "note"],
    mask: ["badge"],
    pseudonymise: ["region"],
  };
  const { id, ask, read, rows } = await reader(grant);
  const { maskKey } = await studio.db.readToken.findUniqueOrThrow({ where: { id } });
  const region = createHmac("sha256", Buffer.from(maskKey, "hex")).update("north").digest("hex").slice(0, 32);
  expect(await rows("staff")).toEqual(["Ben", "Zoë"].map((name) => ({ badge: "***", name, region })));
  expect((await (await reader(grant)).rows("staff"))[0].region).not.toBe(region);

  const file = writeIn(studio.folder, "got.parquet", new Uint8Array(await (await read("staff.parquet")).arrayBuffer()));
  const parquet = await withDatabase(studio.workspace.store, ({ db }) =>
    db.rows(sql`select path_in_schema, stats_min_value, stats_max_value from parquet_metadata(${file})`),
  );
  expect(parquet).toHaveLength(3);
  const seen = [
    JSON.stringify(parquet),
    await (await read("staff.csv")).text(),
    await (await ask("/api/delivery")).text(),
  ];
  expect(seen.join().replaceAll(region, "")).not.toMatch(/B-7|1234|salary|north|_key|_source/);
  for (const probe of ["withOrigin=true", "filter=salary>1", "order=salary"])
    expect((await read(`staff.csv?${probe}`)).status).toBe(400);

  await expect(reader({ zone: "staff", masks: ["salary"] })).rejects.toThrow("masks");
  await expect(reader({ zone: "staff", mask: ["wage"] })).rejects.toThrow('no column "wage"');
  await expect(reader({ zone: "staff", filter: "lambda x : x.wage" })).rejects.toThrow('no column "wage"');
});

test("a token's terms hold as its zone changes, and end with it", async () => {
  await publish("changing");
  const masked = await reader({ zone: "changing", mask: ["salary"] });
  const filtered = await reader({ zone: "changing", filter: "lambda x : x.region == 'north'" });
  await publish("changing", {}, "badge,NAME,SALARY,bonus\nB-71,Zoë,91234,500\n");
  expect(await masked.rows("changing")).toEqual([{ badge: "B-71", NAME: "Zoë", SALARY: "***" }]);
  expect((await filtered.read("changing.csv")).status).toBe(500);

  await publish("changing", { storage: { kind: "virtual" }, query: "select badge, name::int as name from staff" });
  const failed = await masked.read("changing.csv");
  expect([failed.status, await failed.text()]).toEqual([500, expect.not.stringContaining("Zoë")]);
  expect((await studio.api.readTokens.list()).find(({ id }) => id === masked.id).fault).toContain("Zoë");

  await studio.api.zones.remove({ name: "changing" });
  await publish("changing");
  expect((await masked.read("changing.csv")).status).toBe(404);
});

test("a zone of many row groups arrives whole", async () => {
  await publish("many", { storage: { kind: "virtual" }, query: "select range as n from range(500000)" });
  const response = await (await reader({ zone: "many" })).read("many.parquet");
  const file = writeIn(studio.folder, "got.parquet", new Uint8Array(await response.arrayBuffer()));
  const sum = await withDatabase(studio.workspace.store, ({ db }) =>
    db.number(sql`select sum(n) from read_parquet(${file})`),
  );
  expect(sum).toBe((500_000 * 499_999) / 2);
});

test("a delivery is broken off when its zone fails half-way, or its token is revoked", async () => {
  const virtual = (query: string) => ({ storage: { kind: "virtual" }, query });
  await publish("long", virtual("select repeat('x', 1000) as text from range(40000)"));
  await publish(
    "failing",
    virtual("select if(range < 600000, range::varchar, error('secret')) as n from range(600001)"),
  );
  const { id, read } = await reader({ zone: "long" }, { zone: "failing" });
  const outcome = await read("failing.csv")
    .then(async (got) => `${got.status} ${await got.text()}`)
    .catch(() => "broken off");
  expect(outcome).toMatch(/^broken off$|^500 (?!.*secret)/);

  const response = await read("long.jsonl");
  await studio.api.readTokens.revoke({ tokenId: id });
  await expect
    .poll(async () => (await studio.db.readToken.findUnique({ where: { id } })).reads, { timeout: 60_000 })
    .toBe(2);
  await expect(response.text()).rejects.toThrow();
});

test("whatever the columns become, only those that were shown are", () => {
  const names = fc.uniqueArray(fc.constantFrom("pay", "Pay", "PAY", "é", "É", "town", "Town"), { minLength: 1 });
  const columnsOf = (list: string[]) => list.map((name) => ({ name, type: "VARCHAR" }));
  fc.assert(
    fc.property(names, names, (before, after) => {
      const [hidden, ...shown] = before;
      const columns = columnTerms(columnsOf(before), { mask: [hidden] });
      for (const { name } of treatmentsOf(columnsOf(after), { columns }).filter(
        ({ treatment }) => treatment === "show",
      )) {
        expect(shown.map((each) => each.toLowerCase())).toContain(name.toLowerCase());
        if (name.toLowerCase() === hidden.toLowerCase() && !after.includes(hidden)) expect(shown).toContain(name);
      }
    }),
  );
});
