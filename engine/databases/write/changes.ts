import { UserError } from "@/core/errors";
import { quotedList } from "@/core/words";
import { digestText } from "../../digest";
import { OWN_PREFIX } from "../catalog";
import type { Remote, TableRef } from "../remote";
import type { Entry, Ledger } from "./ledger";
import type { Outgoing } from "./outgoing";
import { countOf, RemoteTable, rename } from "./remote-table";

// MySQL commits whenever a lasting table is made or renamed. So each function here makes its tables first, then
// changes rows and records its entry in one transaction, and renames last.

export interface Writing {
  readonly remote: Remote;
  readonly ledger: Ledger;
  readonly outgoing: Outgoing;
  readonly entry: Pick<Entry, "stamp" | "at" | "mode" | "content" | "keys">;
}

export function definitionOf({ remote: { dialect }, outgoing, entry: { keys } }: Writing): string {
  const columns = outgoing.columns.map(({ name, type }) =>
    keys.includes(name)
      ? `${dialect.quote(name)} ${dialect.columnType(type, keys.length)} not null`
      : `${dialect.quote(name)} ${dialect.columnType(type, 0)}`,
  );
  return [...columns, ...(keys.length > 0 ? [`primary key (${keys.map(dialect.quote).join(", ")})`] : [])].join(", ");
}

/** Builds the table under a hidden name, and then puts it in place. The `old` one is kept whole. */
export async function makeTable(writing: Writing, target: TableRef, old?: RemoteTable): Promise<Entry> {
  const { remote, ledger, outgoing } = writing;
  const { stamp } = writing.entry;
  const tooLong = [target.table, ...outgoing.columns.map(({ name }) => name)].filter(
    (name) => Buffer.byteLength(name) > remote.dialect.longestName,
  );
  if (tooLong.length > 0) {
    throw new UserError(
      `This database takes names of up to ${remote.dialect.longestName} bytes. Shorten ${quotedList(tooLong)}.`,
    );
  }

  const definition = definitionOf(writing);
  await remote.run(`create table ${ledger.side(stamp, "fresh")} (${definition}) ${remote.dialect.tableOptions}`);
  const fresh = await RemoteTable.open(remote, { ...target, table: ledger.sideName(stamp, "fresh") });
  await outgoing.send(remote, fresh.sql, await outgoing.routesInto(target.table, fresh.columns));
  const entry = {
    ...writing.entry,
    made: { definition: digestText(definition), shape: fresh.shape },
    before: old ? await old.fingerprint() : null,
    after: await fresh.fingerprint(),
    rows: outgoing.table.rows,
    inserted: outgoing.table.rows,
    updated: 0,
    deleted: old ? await old.count() : 0,
  };
  await ledger.record(entry);
  const away = old ? [[target.table, ledger.sideName(stamp, "kept")] as const] : [];
  await rename(remote, target.schema, [...away, [fresh.ref.table, target.table]]);
  return entry;
}

/** Changes the rows of a table, which keeps its indexes, rights and triggers. Gives nothing if they came out the same. */
export async function changeRows(writing: Writing, table: RemoteTable): Promise<Entry | undefined> {
  const { remote, ledger, outgoing } = writing;
  const { stamp, mode } = writing.entry;
  const routes = await outgoing.routesInto(table.ref.table, table.columns);
  const given = routes.map(({ to }) => to);
  const keys =
    mode === "upsert"
      ? routes.filter(({ from }) => writing.entry.keys.includes(from.name)).map(({ to }) => to.name)
      : [];

  const [kept, added] = [ledger.side(stamp, "kept"), ledger.side(stamp, "added")];
  const seen = remote.dialect.quote(`${OWN_PREFIX}seen`);
  const { tableOptions } = remote.dialect;
  if (mode !== "append")
    await table.emptyCopy(ledger.sideName(stamp, "kept"), table.writable, { temporary: false, keys });
  if (mode !== "replace") {
    await remote.run(`create table ${added} (hash char(32) primary key, had bigint, has bigint) ${tableOptions}`);
    await remote.run(`create temporary table ${seen} (hash char(32) primary key, copies bigint) ${tableOptions}`);
  }
  const stage = await table.emptyCopy(`${OWN_PREFIX}stage`, given, { temporary: true, keys });
  await outgoing.send(remote, stage, routes);

  await remote.hold(table.sql);
  const before = await table.fingerprint();
  const keep = `insert into ${kept} select ${table.list(table.writable, "t")} from ${table.sql} as t`;
  const insert = `insert into ${table.sql} (${table.list(given)}) select ${table.list(given, "s")} from ${stage} as s`;
  const counts = { inserted: outgoing.table.rows, updated: 0, deleted: 0 };
  if (mode !== "replace") await remote.run(`insert into ${seen} ${table.census}`);

  if (mode === "replace") {
    await remote.run(keep);
    counts.deleted = await countOf(remote, `select count(*) from ${kept}`);
    await table.withoutCascade(async () => {
      await remote.run(`delete from ${table.sql}`);
      await remote.run(insert);
    });
  } else if (mode === "upsert") {
    await remote.run(`${keep} join ${stage} as s on ${table.matching(keys)}`);
    for (const rows of [stage, kept]) await checkKeyIsUnique(remote, table, rows, keys);
    counts.updated = await countOf(remote, `select count(*) from ${kept}`);
    counts.inserted -= counts.updated;
    await table.updateFrom(stage, given, keys);
    // The kept rows have an index on the key, which the table itself may lack.
    const matched = remote.dialect.copiesKeepCollation ? kept : table.sql;
    await remote.run(
      `${insert} left join ${matched} as t on ${table.matching(keys)} where t.${remote.dialect.quote(keys[0] ?? "")} is null`,
    );
  } else {
    await remote.run(insert);
  }

  const after = await table.fingerprint();
  if (after === before) return undefined;
  if (mode !== "replace") {
    await remote.run(`
      insert into ${added} select present.hash, coalesce(seen.copies, 0), present.copies
      from (${table.census}) as present left join ${seen} as seen on seen.hash = present.hash
      where present.copies > coalesce(seen.copies, 0)`);
  }
  const entry = { ...writing.entry, keys, before, after, rows: await table.count(), ...counts };
  await ledger.record(entry);
  return entry;
}

/** By the database's own idea of equality, which may ignore letter case. */
async function checkKeyIsUnique(
  remote: Remote,
  table: RemoteTable,
  rows: string,
  keys: readonly string[],
): Promise<void> {
  const list = table.list(keys.map((name) => ({ name })));
  const [repeat] = await remote.run(`select ${list} from ${rows} group by ${list} having count(*) > 1 limit 1`);
  if (!repeat) return;
  throw new UserError(
    `In "${table.ref.table}", the key ${quotedList(keys)} would not tell apart the rows with "${repeat.join(", ")}". Nothing was written.`,
  );
}
