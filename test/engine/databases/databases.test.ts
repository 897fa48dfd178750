import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freePort } from "@/cli/studio/ports";
import type { ServerConnection } from "@/core/connection";
import { PassingFault } from "@/core/errors";
import { saveConnection, testConnection, withConnection } from "@/engine/databases/connections";
import { undoWrite } from "@/engine/databases/undo";
import { writeTable } from "@/engine/databases/write/write-table";
import { withDatabase } from "@/engine/session";
import { databaseLab } from "../../support/database-lab";
import { type DatabaseServer, PASSWORD, startServer } from "../../support/database-servers";
import { faultyProxy } from "../../support/faulty-proxy";

const servers: Record<string, DatabaseServer> = {};
beforeAll(async () => {
  for (const kind of ["postgres", "mysql"] as const) servers[kind] = await startServer(kind);
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));

const open = async (kind: string) => databaseLab(await servers[kind]?.newDatabase());
const pairs = (...rows: [number, string][]) => rows.map(([id, v]) => ({ id, v }));

describe.each(["postgres", "mysql", "sqlite"])("%s", (kind) => {
  const serial = {
    postgres: "int generated always as identity primary key",
    mysql: "int auto_increment primary key",
    sqlite: "integer primary key",
  }[kind];

  test("carries a schema's keys and comments", async () => {
    const { sql, read } = await open(kind);
    await sql(
      "create table halls (site int, hall int, code varchar(9) unique, primary key (site, hall))",
      `create table shows (id int primary key, s int, h int ${kind === "mysql" ? "comment 'The hall'" : ""},
        foreign key (s, h) references halls (site, hall)) ${kind === "mysql" ? "comment 'What is on'" : ""}`,
      ...(kind === "postgres"
        ? ["comment on table shows is 'What is on'", "comment on column shows.h is 'The hall'"]
        : []),
    );
    const [halls, shows] = (await read({ kind: "schema" })).tables.tables;
    expect(halls.declared).toEqual({
      comment: null,
      columnComments: [],
      keys: [["site", "hall"], ["code"]],
      foreignKeys: [],
    });
    expect(shows.declared).toEqual({
      comment: kind === "sqlite" ? null : "What is on",
      columnComments: kind === "sqlite" ? [] : [{ column: "h", comment: "The hall" }],
      keys: [["id"]],
      foreignKeys: [{ columns: ["s", "h"], table: "halls", referenced: ["site", "hall"] }],
    });
  });

  test("keeps every type exact, there and back", async () => {
    const { lab, write, read } = await open(kind);
    const types = {
      long: "bigint",
      money: "decimal(38,10)",
      small: "decimal(9,8)",
      real: "double",
      single: "float",
      day: "date",
      clock: "time",
      moment: "timestamp",
      zoned: "timestamptz",
      flag: "boolean",
      bytes: "blob",
    };
    const row = {
      long: "-9223372036854775807",
      money: "1234567890123456789012345678.0123456789",
      small: "0.00000001",
      real: 0.1 + 0.2,
      single: "1.2345678",
      day: "1899-12-31",
      clock: "23:59:59.000001",
      moment: "2024-03-31 02:30:00.123456",
      zoned: "1965-01-01 00:00:00.5+05:45",
      flag: true,
      bytes: "\\x00\\xFF'",
      'a "b` ?%': 'it\'s \\N \\ "😀"\r\n\\.\n',
    };
    const table = await lab.table("t", [row, { 'a "b` ?%': "" }], { types });
    await write(table);
    const [expected, empty] = await lab.rows(table);
    const zoned = kind === "mysql" ? "1964-12-31 18:15:00.5" : expected.zoned;
    const back = await read();
    expect(await back.rows()).toEqual([
      { ...expected, zoned, single: kind === "sqlite" ? 1.2345678 : expected.single },
      empty,
    ]);
    expect([back.warnings, back.reusable, back.outputs.tables.tables]).toEqual([[], false, 1]);
  });

  test("carries any text, and more rows than one batch", async () => {
    const { write, cells } = await open(kind);
    const texts = fc.sample(fc.string({ unit: "binary" }), 4500).map((text) => text.replaceAll("\0", ""));
    await write(
      texts.map((v, id) => ({ id, v })),
      { keys: ["id"] },
    );
    expect(await cells()).toEqual(texts.map((v, id) => [id, v]));
  });

  test("reads a schema as a collection, keyed by primary keys", async () => {
    const { sql, write, read } = await open(kind);
    await write(pairs([2, "b"], [1, "a"]), { keys: ["id"] });
    await sql(
      "create table other (a int, b int, primary key (a, b))",
      "create table log_1 (a int)",
      "create view seen as select * from t",
    );
    const result = await read({ kind: "schema", exclude: ["LOG_*"] });
    expect(result.tables.tables.map(({ name, key }) => [name, key])).toEqual([
      ["other", undefined],
      ["t", "id"],
    ]);
    await expect(read({ kind: "table", table: "nope" })).rejects.toThrow('has no table "nope". It has "log_1"');
  });

  test("runs a query in its order, and only reads", async () => {
    const { lab, write, read, cells } = await open(kind);
    await write(pairs([1, "a"], [2, "a"]));
    const query = (text: string, key?: string) => read({ kind: "query", query: text, key });
    expect(await (await query("select id, id from t order by 1 desc; ")).rows()).toEqual([
      { id: 2, id_2: 2 },
      { id: 1, id_2: 1 },
    ]);
    await expect(query("select * from t", "v")).rejects.toThrow('holds "a" more than once');
    const stray = join(lab.folder, "stray");
    const toFile = {
      postgres: `copy t to '${stray}'`,
      mysql: `select * from t into outfile '${stray}'`,
      sqlite: `vacuum into '${stray}'`,
    }[kind];
    for (const text of [
      "delete from t",
      "delete from t returning id",
      "drop table t",
      "select 1; commit; delete from t",
      toFile,
    ]) {
      await expect(query(text)).rejects.toThrow(/must be one SELECT|The database "db" says/);
    }
    expect([(await cells()).length, existsSync(stray)]).toEqual([2, false]);
  });

  test("creates once, and undoes by removing the table", async () => {
    const { write, tableNames } = await open(kind);
    expect(await write(pairs([1, "a"]))).toMatchObject({ created: true, inserted: 1, cached: false });
    await expect(write(pairs([2, "b"]))).rejects.toThrow("exists already");
    const again = await write(pairs([1, "a"]));
    expect(again.cached).toBe(true);
    await again.revert();
    expect(await tableNames()).toEqual(["_sluice_writes"]);
    await expect(again.revert()).rejects.toThrow("undone already");
  });

  test("never appends the same rows twice, unless they are gone", async () => {
    const { sql, write, cells } = await open(kind);
    await sql(`create table t (n ${serial}, id int, v text)`);
    const append = (...rows: [number, string][]) => write(pairs(...rows), { mode: "append" });
    await append([1, "a"], [2, "b"]);
    await append([3, "c"]);
    expect(await append([2, "b"], [1, "a"])).toMatchObject({ cached: true, warnings: [] });
    await sql("update t set v = 'edited' where id = 1");
    expect(await append([1, "a"], [2, "b"])).toMatchObject({
      cached: true,
      warnings: [expect.stringContaining("1 row of them")],
    });
    await sql("update t set v = 'edited'");
    expect((await append([1, "a"], [2, "b"])).cached).toBe(true);
    await sql("delete from t where id < 3");
    expect((await append([1, "a"], [2, "b"])).cached).toBe(false);
    expect(await cells()).toHaveLength(3);
  });

  test("undoes an append of rows that have twins", async () => {
    const { write, cells } = await open(kind);
    await write(pairs([1, "a"], [1, "a"]));
    const appended = await write(pairs([1, "a"], [2, "b"]), { mode: "append" });
    expect(await cells()).toHaveLength(4);
    expect(await appended.revert()).toEqual({ exact: true });
    expect(await cells()).toEqual([
      [1, "a"],
      [1, "a"],
    ]);
  });

  test("upserts by the primary key, leaving other columns and child rows alone", async () => {
    const { sql, write, cells } = await open(kind);
    await sql(
      "create table t (id int primary key, v text, note varchar(9) default 'new', twice int generated always as (id * 2) stored)",
      "create table child (id int, foreign key (id) references t (id) on delete cascade)",
      "insert into t (id, v, note) values (1, 'a', 'old'), (2, 'b', 'old')",
      "insert into child values (2)",
    );
    const before = await cells();
    const upsert = () =>
      write(
        [
          { ID: 2, v: "B" },
          { ID: 3, v: "c" },
        ],
        { mode: "upsert" },
      );
    expect(await upsert()).toMatchObject({ inserted: 1, updated: 1 });
    expect(await cells()).toEqual([
      [1, "a", "old", 2],
      [2, "B", "old", 4],
      [3, "c", "new", 6],
    ]);
    const again = await upsert();
    expect(again.cached).toBe(true);

    await sql("insert into child values (3)");
    await expect(again.revert()).rejects.toThrow('would change "child"');
    await sql("delete from child where id = 3");
    expect(await again.revert()).toEqual({ exact: true });
    await expect(write(pairs([2, "x"]), { mode: "replace" })).rejects.toThrow('would change "child"');
    await expect(write(pairs([2, "x"], [2, "y"]), { mode: "upsert" })).rejects.toThrow('holds "2" more than once');
    expect([await cells(), await cells("child")]).toEqual([before, [[2]]]);
  });

  test("matches keys as the table does, with no index to help", async () => {
    const { sql, write, cells } = await open(kind);
    await sql(
      `create table t (v text ${kind === "sqlite" ? "collate nocase" : ""}, id int)`,
      "insert into t values ('A', 1)",
    );
    await write(pairs([2, "a"]), { mode: "upsert", keys: ["v"] });
    expect(await cells()).toEqual(
      kind === "postgres"
        ? [
            ["A", 1],
            ["a", 2],
          ]
        : [["A", 2]],
    );
  });

  test("replaces rows, mends a table that was edited, and undoes in order", async () => {
    const { sql, write, cells } = await open(kind);
    await sql(`create table t (n ${serial}, id int, v text)`, "insert into t (id, v) values (0, 'mine')");
    const replace = (v: string) => write(pairs([1, v]), { mode: "replace" });
    const [first, second] = [await replace("a"), await replace("b")];
    expect((await replace("b")).cached).toBe(true);
    await expect(first.revert()).rejects.toThrow("Undo the later write first");
    await sql("update t set v = 'edited'");
    await expect(second.revert()).rejects.toThrow("has changed since");
    await sql("update t set v = 'b'");
    await second.revert();
    await first.revert();
    expect(await cells()).toEqual([[1, 0, "mine"]]);

    await replace("a");
    await sql("update t set v = 'edited'");
    expect((await replace("a")).cached).toBe(false);
    await expect(write([{ other: 1 }], { mode: "replace" })).rejects.toThrow('has no column "other"');
  });

  test("remakes its own table when the columns change, and keeps few old copies", async () => {
    const { write, cells, tableNames } = await open(kind);
    for (const id of [1, 2, 3, 4, 5]) await write(pairs([id, "a"]), { mode: "replace" });
    const remade = await write([{ other: true }], { mode: "replace" });
    expect([await cells(), (await tableNames()).length]).toEqual([[[true]], 5]);
    await remade.revert();
    expect(await cells()).toEqual([[5, "a"]]);
  });

  test("writes nothing if one row is refused or would be rounded", async () => {
    const { lab, sql, write, cells, tableNames } = await open(kind);
    await sql("create table t (id int check (id < 9), v text, day date)", "insert into t values (1, 'a', null)");
    await expect(write(pairs([2, "b"], [9, "c"]), { mode: "replace" })).rejects.toThrow('The database "db" says');
    await expect(write([{ id: 1.5 }], { mode: "append" })).rejects.toThrow('cannot hold "1.5" exactly');
    await expect(write([{ day: "05/03/24" }], { mode: "append" })).rejects.toThrow('cannot hold "05/03/24" exactly');
    const evening = await lab.table("t", [{ day: "2024-03-05 18:00" }], { types: { day: "timestamp" } });
    await expect(write(evening, { mode: "append" })).rejects.toThrow("exactly");
    expect([await cells(), await tableNames()]).toEqual([[[1, "a", null]], ["_sluice_writes", "t"]]);
  });
});

describe.each(["postgres", "mysql"])("the server %s", (kind) => {
  test.each([
    [
      "append",
      [
        [1, "a"],
        [2, "b"],
      ],
      pairs([2, "b"]),
    ],
    [
      "upsert",
      [
        [1, "A"],
        [2, "b"],
      ],
      pairs([1, "A"], [2, "b"]),
    ],
    ["replace", [[2, "b"]], pairs([2, "b"])],
    ["replace", [["anew"]], [{ other: "anew" }]],
  ] as const)(
    "survives a connection lost after any message of a write and its undo: %s to %j",
    async (mode, after, rows) => {
      const { lab, connection, write, sql, tableNames } = await open(kind);
      const proxy = await faultyProxy((connection as ServerConnection).port);
      await saveConnection(
        lab.workspace,
        { ...connection, name: "faulty", port: proxy.port } as ServerConnection,
        PASSWORD,
      );
      await write(pairs([1, "a"]));
      const table = await lab.table("t", rows);
      const states = { before: '[["1","a"]]', after: JSON.stringify(after.map((row) => row.map(String))) };
      const state = async () => JSON.stringify(await sql("select * from t order by 1"));
      const mayDrop = (error: unknown) => expect(error).toBeInstanceOf(PassingFault);

      await withDatabase(lab.store, async (session) => {
        const bench = { ...session, signal: new AbortController().signal, log() {}, progress() {}, warn() {} };
        const attempt = (name: string) =>
          writeTable(bench, lab.workspace, table, {
            connection: name,
            table: "t",
            mode,
            keys: mode === "upsert" ? ["id"] : [],
            withOrigin: false,
          });
        let turn = 0;
        for (let dropped = true; dropped; ) {
          Object.assign(proxy, { dropAfter: ++turn, dropped: false });
          await attempt("faulty").catch(mayDrop);
          dropped = proxy.dropped;
          expect(Object.values(states)).toContain(await state());
          const { undo } = await attempt("db");
          expect(await state()).toBe(states.after);

          proxy.dropAfter = turn;
          await undoWrite(lab.workspace, { ...undo, connection: "faulty" }).catch(mayDrop);
          await undoWrite(lab.workspace, undo).catch((error) => expect(error.message).toContain("undone already"));
          expect(await state()).toBe(states.before);
        }
        expect(turn).toBeGreaterThan(15);
      });
      await write(pairs([1, "a"]));
      expect(await tableNames()).toEqual(["_sluice_writes", "t"]);
    },
  );

  test("lets one of several simultaneous appends through", async () => {
    const { write, cells } = await open(kind);
    const outcomes = await Promise.all(
      ["t", "t", "t", "u"].map((table) => write(pairs([1, "a"]), { mode: "append", table })),
    );
    expect([outcomes.filter(({ cached }) => !cached).length, await cells()]).toEqual([2, [[1, "a"]]]);
  });

  test("reads what only a server has", async () => {
    const { sql, read } = await open(kind);
    if (kind === "postgres") {
      await sql(
        "create table t as select 1.50::numeric a, 1e40::numeric b, timestamptz '2024-06-01 12:00+02' c, date '0044-03-15 BC' d, array[1, 2] e",
      );
    } else {
      await sql(
        "create table t (a decimal(3,2), b bigint unsigned, c timestamp null, d date, e bit(9))",
        "set time_zone = '+02:00'",
        "insert into t values (1.5, 18446744073709551615, '2024-06-01 12:00', '0000-00-00', 257)",
      );
    }
    const own =
      kind === "postgres"
        ? { b: `1${"0".repeat(40)}`, d: "0044-03-15 BC", e: "{1,2}" }
        : { b: "18446744073709551615", d: "0000-00-00", e: 257 };
    const result = await read();
    expect(await result.rows()).toEqual([{ a: "1.50", c: "2024-06-01 10:00:00+00", ...own }]);
    expect(result.warnings.at(-1)).toContain('"d" was read as text');
  });

  test("refuses to lose decimals or a fraction of a second", async () => {
    const { lab, sql, write } = await open(kind);
    await sql("create table t (price decimal(5,2), at timestamp(0) null, code varchar(2))");
    const moment = await lab.table("t", [{ at: "2024-03-05 18:00:00.5" }], { types: { at: "timestamp" } });
    for (const rows of [[{ price: 1.005 }], moment])
      await expect(write(rows, { mode: "append" })).rejects.toThrow("exactly");
    await expect(write([{ code: "abc" }], { mode: "append" })).rejects.toThrow("too long");
  });

  test("takes a dropped read or an absent server for a passing fault, and a wrong password for a lasting one", async () => {
    const { lab, connection } = await open(kind);
    const server = connection as ServerConnection;
    await expect(testConnection(lab.workspace, { ...server, port: await freePort() })).rejects.toBeInstanceOf(
      PassingFault,
    );
    const refusal = await testConnection(lab.workspace, server, "wrong horse").catch((error) => error);
    expect(refusal).toMatchObject({
      name: "UserError",
      message: expect.stringMatching(/^Could not connect to "db"(?!.*horse)/),
    });
    await expect(testConnection(lab.workspace, { ...server, tls: "verify" }, PASSWORD)).rejects.toThrow(
      /not support (SSL|secure)/,
    );

    const many = kind === "postgres" ? "select generate_series(1, 5000000)" : "select * from seq_1_to_5000000";
    const cut = withConnection(lab.workspace, "db", "read", (remote) =>
      remote.read(many, () => remote.interrupt().catch(() => {})),
    );
    await expect(cut).rejects.toBeInstanceOf(PassingFault);
  });

  test("stops a query on the server when cancelled", async () => {
    const { lab } = await open(kind);
    const cancel = new AbortController();
    const nap = kind === "postgres" ? "select pg_sleep(600)" : "select sleep(600)";
    const reading = withConnection(
      lab.workspace,
      "db",
      "read",
      (remote) => {
        void sleep(100).then(() => cancel.abort());
        return remote.read(nap, async () => {});
      },
      cancel.signal,
    );
    await expect(reading).rejects.toThrow("aborted");
  });
});

test("MariaDB: refuses a table that cannot roll back", async () => {
  const { sql, write } = await open("mysql");
  await sql("create table t (id int, v text) engine = MyISAM");
  await expect(write(pairs([1, "a"]), { mode: "append" })).rejects.toThrow("no transactions");
});

test("SQLite: goes by the values where they are not of the declared type", async () => {
  const { sql, read } = await open("sqlite");
  await sql(
    "create table t (a int, b, c datetime, d date)",
    "insert into t values (1, 1, '2024-01-01T01:00:00+01:00', 45000), ('n/a', 2.5, null, null)",
  );
  expect(await (await read()).rows()).toEqual([
    { a: "1", b: 1, c: "2024-01-01 00:00:00+00", d: 45000 },
    { a: "n/a", b: 2.5, c: null, d: null },
  ]);
});
