import { randomBytes } from "node:crypto";
import type { WriteMode, WriteOutcome } from "@/core/database-write";
import { UserError } from "@/core/errors";
import { isOrigin, type Table } from "@/core/table";
import { count } from "@/core/words";
import { digestText } from "../../digest";
import type { Workbench } from "../../runner";
import type { Workspace } from "../../workspace";
import { findNamed, OWN_PREFIX, userTables } from "../catalog";
import { withConnection } from "../connections";
import type { Remote, TableRef } from "../remote";
import { changeRows, definitionOf, makeTable, type Writing } from "./changes";
import { type Entry, Ledger } from "./ledger";
import { Outgoing } from "./outgoing";
import { countOf, lockName, RemoteTable } from "./remote-table";

export interface WriteRequest {
  readonly connection: string;
  readonly schema?: string;
  readonly table: string;
  readonly mode: WriteMode;
  readonly keys: readonly string[];
  readonly withOrigin: boolean;
}

type Bench = Workbench & { warn(message: string): void };
type Done = { readonly entry?: Entry; readonly unchanged: boolean };

/** Writes rows to a table, all or nothing. Doing it again changes nothing while the table still holds them. */
export async function writeTable(
  bench: Bench,
  workspace: Workspace,
  rows: Table,
  request: WriteRequest,
): Promise<WriteOutcome> {
  const { connection, mode } = request;
  if (request.table.toLowerCase().startsWith(OWN_PREFIX)) {
    throw new UserError(`Names that start with ${OWN_PREFIX} are kept for Sluice's own tables. Choose another.`);
  }
  const outgoing = new Outgoing(bench, rows, request.withOrigin);
  const content = await outgoing.digest();

  async function write(remote: Remote): Promise<WriteOutcome> {
    const schema = request.schema ?? remote.defaultSchema;
    await new Ledger(remote, { schema, table: request.table }).create();
    await remote.begin(lockName({ schema, table: request.table }));
    const table = await openDestination(remote, { schema, table: request.table });
    const target = table?.ref ?? { schema, table: request.table };
    const keys = chooseKeys(request, outgoing, table);
    if (keys.length > 0) await outgoing.checkKeys(keys);
    const ledger = new Ledger(remote, target);
    await ledger.settle();

    const stamp = randomBytes(8).toString("hex");
    const writing = { remote, ledger, outgoing, entry: { stamp, at: new Date().toISOString(), mode, content, keys } };
    const { entry, unchanged } = await ledger.commitOrClear(
      async (): Promise<Done> =>
        table ? writeExisting(writing, table, bench) : { entry: await makeTable(writing, target), unchanged: false },
    );
    const { inserted = 0, updated = 0, deleted = 0, at = null } = entry ?? {};
    const undo = entry && ledger.canUndo(entry) ? { connection, ...target, stamp: entry.stamp } : null;
    return {
      table: target.table,
      mode,
      unchanged,
      created: entry?.before === null,
      inserted,
      updated,
      deleted,
      at,
      undo,
    };
  }
  return withConnection(workspace, connection, "write", write, bench.signal);
}

async function openDestination(remote: Remote, { schema, table }: TableRef): Promise<RemoteTable | undefined> {
  const found = findNamed(await userTables(remote, schema), table);
  if (found?.isView) throw new UserError(`"${found.name}" is a view. Write to a table.`);
  if (found && !found.isTransactional) {
    throw new UserError(
      `"${found.name}" is stored in a way that has no transactions, so a write could stop halfway. In MySQL, convert it to InnoDB.`,
    );
  }
  return found && RemoteTable.open(remote, { schema, table: found.name });
}

function chooseKeys(
  { mode, keys, withOrigin }: WriteRequest,
  outgoing: Outgoing,
  table: RemoteTable | undefined,
): string[] {
  if (!withOrigin && keys.some(isOrigin))
    throw new UserError('To use a row\'s origin as the key, turn on "withOrigin".');
  if (keys.length > 0 || mode !== "upsert") return [...new Set(keys)];
  const primary = table?.columns.filter(({ isPrimary }) => isPrimary) ?? [];
  const ours = primary.flatMap(({ name }) => findNamed(outgoing.columns, name)?.name ?? []);
  if (ours.length > 0 && ours.length === primary.length) return ours;
  if (outgoing.table.key) return [outgoing.table.key];
  throw new UserError("Choose the key columns, by which an upsert knows a row that is already there.");
}

async function writeExisting(writing: Writing, table: RemoteTable, bench: Bench): Promise<Done> {
  const { ledger, entry: wanted } = writing;
  const latest = ledger.entries.at(-1);
  const isSame = ({ mode, content }: Entry): boolean => mode === wanted.mode && content === wanted.content;
  const made = ledger.entries.findLast((entry) => entry.made)?.made;
  const needsRemaking =
    wanted.mode === "replace" &&
    made?.shape === table.shape &&
    made.definition !== digestText(definitionOf(writing)) &&
    (await writing.remote.dependents(table.ref)).length === 0;

  if (
    latest &&
    isSame(latest) &&
    !needsRemaking &&
    wanted.mode !== "upsert" &&
    latest.after === (await table.fingerprint())
  ) {
    return { entry: latest, unchanged: true };
  }
  if (wanted.mode === "create") {
    throw new UserError(
      `The table "${table.ref.table}" exists already, with other rows. Choose another name, or replace, append or upsert.`,
    );
  }
  if (wanted.mode === "append") {
    const lastReset = ledger.entries.findLastIndex(({ mode, before }) => mode === "replace" || before === null);
    const earlier = ledger.entries.slice(Math.max(0, lastReset)).findLast(isSame);
    if (earlier && (await stillHolds(writing, table, earlier, bench))) return { entry: earlier, unchanged: true };
  }
  if (needsRemaking) {
    bench.warn(
      `"${table.ref.table}" was made anew, because its columns changed. Indexes, rights and triggers that were added to it must be added again.`,
    );
    return { entry: await makeTable(writing, table.ref, table), unchanged: false };
  }
  const entry = await changeRows(writing, table);
  return { entry: entry ?? (latest && isSame(latest) ? latest : undefined), unchanged: !entry };
}

/** An append is made again only when all its rows have been deleted: otherwise some would be there twice. */
async function stillHolds(
  { remote, ledger }: Writing,
  table: RemoteTable,
  earlier: Entry,
  { warn }: Bench,
): Promise<boolean> {
  const now = await table.count();
  if (now === 0 || earlier.before === (await table.fingerprint())) return false;
  if (!ledger.has(earlier.stamp, "added")) return true;
  const left = await countOf(
    remote,
    `select sum(case when copies > has then has else copies end - had)
    from ${ledger.side(earlier.stamp, "added")} as added join (${table.census}) as present on present.hash = added.hash
    where copies > had`,
  );
  // Rows that were all edited cannot be found either, but then the table has not shrunk.
  if (left === 0 && now <= (ledger.entries.at(-1)?.rows ?? 0) - earlier.inserted) return false;
  if (left < earlier.inserted) {
    warn(
      `These rows were appended to "${table.ref.table}" on ${earlier.at.slice(0, 10)}, and ${count(earlier.inserted - left, "row")} of them changed or went since. They were not appended again; an upsert would bring them back.`,
    );
  }
  return true;
}
