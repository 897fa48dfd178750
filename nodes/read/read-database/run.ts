import picomatch from "picomatch";
import { UserError } from "@/core/errors";
import { type Declarations, freeName, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { findNamed, userTables } from "@/engine/databases/catalog";
import { withConnection } from "@/engine/databases/connections";
import { declarationsOf } from "@/engine/databases/declarations";
import { type ImportRequest, importQuery } from "@/engine/databases/import";
import { qualified, type Remote, type TableRef } from "@/engine/databases/remote";
import { defineRunner } from "@/engine/runner";
import { Workspace } from "@/engine/workspace";
import { type Reading, readDatabaseNode } from "./spec";

/** A query has no `ref`. */
type Request = ImportRequest & { readonly ref?: TableRef };

export const runner = defineRunner(readDatabaseNode, {
  async run(context) {
    const { id, settings, outside, signal } = context;
    const tables: Table[] = [];
    async function read(remote: Remote): Promise<void> {
      const all = await requests(remote, settings.read, id);
      const declared = await declarations(remote, all);
      for (const request of all) {
        const table = await importQuery(context, remote, request);
        tables.push({ ...table, declared: request.ref && declared.get(request.ref.table) });
      }
    }
    await withConnection(new Workspace(outside.workspace), settings.connection, "read", read, signal);
    return { outputs: { tables }, single: settings.read.kind !== "schema", volatile: true };
  },
});

async function declarations(remote: Remote, all: readonly Request[]): Promise<Map<string, Declarations>> {
  const schema = all[0]?.ref?.schema;
  const names = new Map(all.map(({ ref, name }) => [ref?.table, name]));
  const rows = schema === undefined ? [] : await remote.run(remote.dialect.declarations(schema));
  return declarationsOf(rows, (table) => names.get(table) ?? table);
}

async function requests(remote: Remote, read: Reading, id: string): Promise<Request[]> {
  if (read.kind === "query")
    return [{ name: read.name ?? id, query: read.query, key: read.key, primaryKey: [], sort: false }];
  const schema = read.schema ?? remote.defaultSchema;
  const all = await userTables(remote, schema);
  const known =
    all.length > 0
      ? `It has ${quotedList(
          all.map(({ name }) => name),
          12,
        )}.`
      : "It has none that this user can see.";
  if (read.kind === "table") {
    const table = findNamed(all, read.table)?.name;
    if (!table) throw new UserError(`The schema "${schema}" has no table "${read.table}". ${known}`);
    return [{ ...(await wholeTable(remote, { schema, table })), name: read.name ?? table, key: read.key }];
  }

  const fits = (name: string, patterns: string[]): boolean =>
    picomatch.isMatch(name, patterns, { nocase: true, dot: true, bash: true });
  const chosen = all.filter(
    ({ name, isView }) =>
      (read.views || !isView) && (read.include.length === 0 || fits(name, read.include)) && !fits(name, read.exclude),
  );
  if (chosen.length === 0) throw new UserError(`No table of the schema "${schema}" is chosen. ${known}`);
  const each: Request[] = [];
  for (const { name } of chosen) {
    const request = await wholeTable(remote, { schema, table: name });
    each.push({
      ...request,
      name: freeName(
        name,
        each.map((other) => other.name),
      ),
    });
  }
  return each;
}

async function wholeTable(remote: Remote, ref: TableRef): Promise<Request> {
  const primaryKey = (await remote.columns(ref)).filter(({ isPrimary }) => isPrimary).map(({ name }) => name);
  return { ref, name: ref.table, query: `select * from ${qualified(remote.dialect, ref)}`, primaryKey, sort: true };
}
