import { z } from "zod";
import { WRITE_MODES } from "@/core/database-write";
import { digestText } from "../../digest";
import { OWN_PREFIX } from "../catalog";
import { qualified, type Remote, type TableRef } from "../remote";

const entrySchema = z.object({
  stamp: z.string().regex(/^[0-9a-f]{16}$/),
  at: z.string(),
  mode: z.enum(WRITE_MODES),
  /** The digest of the rows that were given. */
  content: z.string(),
  keys: z.array(z.string()),
  /** Set if the write made the table: the definition that it asked for, and the columns that the database then showed. */
  made: z.object({ definition: z.string(), shape: z.string() }).optional(),
  /** Fingerprints of the table. There is none before a table exists. */
  before: z.string().nullable(),
  after: z.string(),
  /** How many rows the table had afterwards. */
  rows: z.number(),
  inserted: z.number(),
  updated: z.number(),
  deleted: z.number(),
});

/** The record of one write. */
export type Entry = z.output<typeof entrySchema>;

/** The side tables of a write: a table that is being built, the rows that were displaced, and the hashes of those added. */
type Side = "fresh" | "kept" | "added";

const LEDGER = `${OWN_PREFIX}writes`;

/** How many of a table's latest writes keep what is needed to undo them. */
export const UNDO_DEPTH = 3;

/**
 * The writes made to one table, kept in the same database. An entry commits together with its rows, so that after a
 * crash at any moment the database itself says whether the write happened.
 */
export class Ledger {
  /** Oldest first. */
  entries: Entry[] = [];
  private sides: string[] = [];
  private readonly id: string;
  private readonly book: string;

  constructor(
    private readonly remote: Remote,
    private readonly target: TableRef,
  ) {
    this.id = digestText(target.table).slice(0, 16);
    this.book = qualified(remote.dialect, { ...target, table: LEDGER });
  }

  /** Makes the ledger if the schema has none. Call it outside a transaction, so that others see it at once. */
  async create(): Promise<void> {
    const exists = async (): Promise<boolean> =>
      (await this.remote.tables(this.target.schema)).some(({ name }) => name === LEDGER);
    if (await exists()) return;
    const columns = "stamp char(16) primary key, target char(16) not null, turn integer not null, entry text not null";
    await this.remote
      .run(`create table ${this.book} (${columns}) ${this.remote.dialect.tableOptions}`)
      .catch(async (error: unknown) => {
        if (!(await exists())) throw error;
      });
  }

  sideName(stamp: string, side: Side): string {
    return `${OWN_PREFIX}${this.id}_${stamp}_${side}`;
  }

  side(stamp: string, side: Side): string {
    return qualified(this.remote.dialect, { ...this.target, table: this.sideName(stamp, side) });
  }

  has(stamp: string, side: Side): boolean {
    return this.sides.includes(this.sideName(stamp, side));
  }

  canUndo({ stamp, before, mode }: Entry): boolean {
    const hasKept = mode === "append" || this.has(stamp, "kept");
    return before === null || (hasKept && (mode === "replace" || this.has(stamp, "added")));
  }

  async record(entry: Entry): Promise<void> {
    const { literal } = this.remote.dialect;
    const values = [literal(entry.stamp), literal(this.id), this.entries.length, literal(JSON.stringify(entry))];
    await this.remote.run(`insert into ${this.book} (stamp, target, turn, entry) values (${values.join(", ")})`);
  }

  async strike(stamp: string): Promise<void> {
    await this.remote.run(`delete from ${this.book} where stamp = ${this.remote.dialect.literal(stamp)}`);
  }

  /** Commits what `work` did, unless it fails or finds that it changed nothing. Either way no side table is left over. */
  async commitOrClear<T extends { readonly unchanged: boolean }>(work: () => Promise<T>): Promise<T> {
    const end = async (how: "commit" | "rollback"): Promise<void> => {
      if (how === "rollback") await this.remote.rollBack();
      await this.settle();
      await this.remote.run("commit");
    };
    const result = await work().catch(async (error: unknown) => {
      // If the connection is gone, the next write clears up.
      await end("rollback").catch(() => {});
      throw error;
    });
    await end(result.unchanged ? "rollback" : "commit");
    return result;
  }

  /**
   * Reads the entries, and clears away what no undo needs. MySQL cannot rename a table inside a transaction, so there
   * the rename is the moment of commit: an entry whose fresh table still has its hidden name did not happen.
   */
  async settle(): Promise<void> {
    const { remote, target } = this;
    const names = (await remote.tables(target.schema)).map(({ name }) => name);
    this.sides = names.filter((name) => name.startsWith(`${OWN_PREFIX}${this.id}_`));
    const rows = names.includes(LEDGER)
      ? await remote.run(
          `select entry from ${this.book} where target = ${remote.dialect.literal(this.id)} order by turn`,
        )
      : [];
    const recorded = rows.map(([entry]) => entrySchema.parse(JSON.parse(entry ?? "")));
    this.entries = recorded.filter(({ stamp }) => !this.has(stamp, "fresh"));
    for (const { stamp } of recorded) if (this.has(stamp, "fresh")) await this.strike(stamp);

    const needed = this.entries
      .slice(-UNDO_DEPTH)
      .flatMap(({ stamp }) => [this.sideName(stamp, "kept"), this.sideName(stamp, "added")]);
    for (const table of this.sides.filter((name) => !needed.includes(name))) {
      await remote.run(`drop table ${qualified(remote.dialect, { ...target, table })}`);
    }
    this.sides = this.sides.filter((name) => needed.includes(name));
  }
}
