import type { Table } from "@/core/table";
import { summaryOf, type TableProfile, type TableSummary } from "../profile/report";
import { type Contents, indexContents, type Lead, leadsIn } from "./contents";
import { ValueIndex } from "./value-index";
import { wordsIn } from "./words";

/** How many characters of values are indexed, over all tables. */
const ROOM = 300_000_000;

export interface Shelved extends Contents {
  readonly table: string;
  readonly stored: Table;
  readonly summary: TableSummary;
}

/** What search keeps of each table's profile. A shelf never changes: another is made from it. */
export class Shelf {
  private constructor(
    readonly entries: readonly Shelved[],
    readonly values: ValueIndex,
    /** How many tables have left since the index was begun. Their words are still in it. */
    private readonly departed: number,
  ) {}

  /** Asks only for the profiles of the tables that `earlier` lacks. */
  static async of(
    tables: readonly Table[],
    profileOf: (table: Table, place: number) => TableProfile | Promise<TableProfile>,
    earlier?: Shelf,
  ): Promise<Shelf> {
    const base = earlier && earlier.departed <= earlier.entries.length ? earlier : new Shelf([], new ValueIndex(), 0);
    const unclaimed = new Map(base.entries.map((entry) => [JSON.stringify(entry.stored), entry]));
    const entries: Shelved[] = [];
    for (const [place, table] of tables.entries()) {
      const key = JSON.stringify(table);
      entries.push(
        unclaimed.get(key) ?? shelve(table, await profileOf(table, place), base.values, ROOM / tables.length),
      );
      unclaimed.delete(key);
    }
    return new Shelf(entries, base.values, base.departed + unclaimed.size);
  }

  get summaries(): TableSummary[] {
    return this.entries.map(({ summary }) => summary);
  }

  /** The columns that may hold words of a search beyond those that are indexed. */
  leads(search: string): Lead[] {
    const words = [...new Set(wordsIn(search))];
    return this.entries.flatMap((entry) => leadsIn(entry.stored, entry, words));
  }
}

function shelve(stored: Table, profile: TableProfile, values: ValueIndex, room: number): Shelved {
  const summary = summaryOf(profile);
  return { table: stored.name, stored, summary, ...indexContents(profile, summary, values, room) };
}
