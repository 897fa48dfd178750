import type { WriteReceipt } from "@/core/database-write";
import { UserError } from "@/core/errors";
import { quotedList } from "@/core/words";
import type { Workspace } from "../workspace";
import { OWN_PREFIX } from "./catalog";
import { withConnection } from "./connections";
import type { Remote } from "./remote";
import { type Entry, Ledger, UNDO_DEPTH } from "./write/ledger";
import { lockName, RemoteTable, rename } from "./write/remote-table";

/**
 * Puts a table back as it was before a write, all or nothing. It refuses if the table has changed since. `exact` is
 * false if the table's own triggers altered the rows that were put back.
 */
export function undoWrite(workspace: Workspace, receipt: WriteReceipt): Promise<{ exact: boolean }> {
  const target = { schema: receipt.schema, table: receipt.table };
  return withConnection(workspace, receipt.connection, "write", async (remote) => {
    await remote.begin(lockName(target));
    const ledger = new Ledger(remote, target);
    await ledger.settle();
    const entry = undoable(ledger, receipt);
    const changed = new UserError(
      `"${target.table}" has changed since it was written, and undoing would lose those changes.`,
    );
    if (!(await remote.tables(target.schema)).some(({ name }) => name === target.table)) throw changed;
    const table = await RemoteTable.open(remote, target);

    return ledger
      .commitOrClear(async () => {
        await remote.hold(table.sql);
        if ((await table.fingerprint()) !== entry.after) throw changed;
        if (entry.made) {
          await unmake(remote, ledger, table, entry);
          return { unchanged: false, exact: true };
        }
        await table.withoutCascade(() => restoreRows(remote, ledger, table, entry));
        await ledger.strike(entry.stamp);
        return { unchanged: false, exact: (await table.fingerprint()) === entry.before };
      })
      .then(({ exact }) => ({ exact }));
  });
}

function undoable(ledger: Ledger, { stamp, table }: WriteReceipt): Entry {
  const entry = ledger.entries.find((candidate) => candidate.stamp === stamp);
  if (!entry) throw new UserError(`This write to "${table}" has been undone already, or was made to another database.`);
  if (!ledger.canUndo(entry)) throw new UserError(`Only the last ${UNDO_DEPTH} writes to "${table}" can be undone.`);
  if (entry !== ledger.entries.at(-1))
    throw new UserError(`"${table}" has been written again since. Undo the later write first.`);
  return entry;
}

/** Gives the table its hidden name back, which voids the entry. */
async function unmake(remote: Remote, ledger: Ledger, table: RemoteTable, { stamp, before }: Entry): Promise<void> {
  const { schema, table: name } = table.ref;
  const dependents = (await remote.dependents(table.ref)).map((other) => other.table);
  if (dependents.length > 0)
    throw new UserError(`"${name}" cannot be removed, because of what depends on it: ${quotedList(dependents)}.`);
  const back = before === null ? [] : [[ledger.sideName(stamp, "kept"), name] as const];
  await rename(remote, schema, [[name, ledger.sideName(stamp, "fresh")], ...back]);
}

async function restoreRows(
  remote: Remote,
  ledger: Ledger,
  table: RemoteTable,
  { stamp, mode, keys }: Entry,
): Promise<void> {
  const [kept, added] = [ledger.side(stamp, "kept"), ledger.side(stamp, "added")];
  const columns = table.list(table.writable);
  const putBack = (rows: string): Promise<unknown> =>
    remote.run(`insert into ${table.sql} (${columns}) ${remote.dialect.restoring} select ${columns} from ${rows}`);
  if (mode === "replace") {
    await remote.run(`delete from ${table.sql}`);
    await putBack(kept);
    return;
  }
  // Updated rows no longer have the hashes that were added, so they are not deleted below.
  if (mode === "upsert") await table.updateFrom(kept, table.writable, keys);

  // Equal rows cannot be deleted one by one, so all go, and as many as there were before come back.
  const twins = await table.emptyCopy(`${OWN_PREFIX}twins`, table.writable, { temporary: true });
  await remote.run(`
    insert into ${twins} select ${columns} from (
      select ${table.list(table.writable, "t")}, added.had - row_number() over (partition by added.hash) as ${OWN_PREFIX}spare
      from ${table.sql} as t join ${added} as added on added.hash = ${table.rowHash} where added.had > 0
    ) as numbered where ${OWN_PREFIX}spare >= 0`);
  await remote.run(remote.dialect.remove(table.sql, `${table.rowHash} in (select hash from ${added})`));
  await putBack(twins);
}
