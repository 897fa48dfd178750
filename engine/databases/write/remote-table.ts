import { UserError } from "@/core/errors";
import { digestJson, digestText } from "../../digest";
import { qualified, type Remote, type RemoteColumn, type TableRef } from "../remote";

/** A table in a user's database, and the SQL that writing and undoing share. In a query it has the alias `t`. */
export class RemoteTable {
  readonly sql: string;

  private constructor(
    private readonly remote: Remote,
    readonly ref: TableRef,
    readonly columns: readonly RemoteColumn[],
  ) {
    this.sql = qualified(remote.dialect, ref);
  }

  static async open(remote: Remote, ref: TableRef): Promise<RemoteTable> {
    return new RemoteTable(remote, ref, await remote.columns(ref));
  }

  get writable(): RemoteColumn[] {
    return this.columns.filter(({ isGenerated }) => !isGenerated);
  }

  get shape(): string {
    return digestJson(this.columns.map(({ name, declared }) => [name, declared]));
  }

  get rowHash(): string {
    return this.remote.dialect.rowHash(this.columns.map(({ name }) => `t.${this.remote.dialect.quote(name)}`));
  }

  /** A query for `hash` and `copies`: each different row, and how often it occurs. */
  get census(): string {
    return `select ${this.rowHash} as hash, count(*) as copies from ${this.sql} as t group by 1`;
  }

  list(columns: readonly { name: string }[], alias?: string): string {
    return columns.map(({ name }) => (alias ? `${alias}.` : "") + this.remote.dialect.quote(name)).join(", ");
  }

  /** The condition that a row of `t` and one of `s` have the same key. */
  matching(keys: readonly string[]): string {
    const { quote } = this.remote.dialect;
    return keys.map((name) => `t.${quote(name)} = s.${quote(name)}`).join(" and ");
  }

  count(): Promise<number> {
    return countOf(this.remote, `select count(*) from ${this.sql}`);
  }

  /** Changes if any row or column does. */
  async fingerprint(): Promise<string> {
    const totals = await this.remote.run(
      `select count(*), ${this.remote.dialect.hashSum(this.rowHash)} from ${this.sql} as t`,
    );
    return digestJson([this.shape, totals]);
  }

  /** Makes an empty table with some of these columns, and gives its name for SQL. */
  async emptyCopy(
    name: string,
    columns: readonly RemoteColumn[],
    options: { temporary: boolean; keys?: readonly string[] },
  ): Promise<string> {
    const { dialect } = this.remote;
    const table = options.temporary ? dialect.quote(name) : qualified(dialect, { ...this.ref, table: name });
    const index = columns.filter((column) => options.keys?.includes(column.name));
    const query = `select ${this.list(columns)} from ${this.sql}`;
    for (const statement of dialect.emptyCopy({ table, name, query, temporary: options.temporary, index })) {
      await this.remote.run(statement);
    }
    return table;
  }

  /** Sets these columns from the rows of `source` that have the same key. */
  async updateFrom(source: string, columns: readonly RemoteColumn[], keys: readonly string[]): Promise<void> {
    const { dialect } = this.remote;
    const names = columns
      .filter(({ name, isFixed }) => !isFixed && !keys.includes(name))
      .map(({ name }) => dialect.quote(name));
    if (names.length > 0) await this.remote.run(dialect.update(this.sql, source, this.matching(keys), names));
  }

  /** Does work that deletes rows, and refuses if a foreign key carried that into another table, which no undo could mend. */
  async withoutCascade(work: () => Promise<void>): Promise<void> {
    const children: { table: RemoteTable; before: string }[] = [];
    for (const ref of await this.remote.dependents(this.ref)) {
      if (ref.isView) continue;
      const table = await RemoteTable.open(this.remote, ref);
      children.push({ table, before: await table.fingerprint() });
    }
    await work();
    for (const { table, before } of children) {
      if ((await table.fingerprint()) === before) continue;
      throw new UserError(
        `Deleting rows of "${this.ref.table}" would change "${table.ref.table}", which refers to them. Nothing was changed.`,
      );
    }
  }
}

export async function countOf(remote: Remote, query: string): Promise<number> {
  return Number((await remote.run(query))[0]?.[0] ?? 0);
}

export async function rename(
  remote: Remote,
  schema: string,
  moves: readonly (readonly [string, string])[],
): Promise<void> {
  const { quote } = remote.dialect;
  const quoted = moves.map(([from, to]) => [quote(from), quote(to)] as const);
  for (const statement of remote.dialect.rename(quote(schema), quoted)) await remote.run(statement);
}

/** The lock that writers of one table take in turn. */
export function lockName({ schema, table }: TableRef): string {
  return `sluice_${digestText(JSON.stringify([schema, table]).toLowerCase()).slice(0, 40)}`;
}
