import type { ColumnRef, Edge, KnowledgeGraph } from "./graph/report";
import type { Meaning, TableSummary } from "./profile/report";

/** Meanings so particular that two columns which share one hold the same kind of thing. */
const TELLING = new Set<Meaning>([
  "email",
  "url",
  "ip-address",
  "phone",
  "postcode",
  "address",
  "country",
  "currency-code",
]);

export function isTelling(meaning: Meaning | null): meaning is Meaning {
  return meaning !== null && TELLING.has(meaning);
}

/** A column at the other end of an edge. */
export interface Kin extends ColumnRef, Pick<Edge, "kind" | "score"> {
  /** Whether the edge leads from it. */
  readonly isFrom: boolean;
}

/** Tables, and their knowledge graph arranged for looking up one column's neighbours. */
export class Kinship {
  readonly byName: ReadonlyMap<string, TableSummary>;
  private readonly kin = new Map<string, Map<string, Kin[]>>();

  constructor(
    readonly tables: readonly TableSummary[],
    { columns, edges }: KnowledgeGraph = { columns: [], edges: [] },
  ) {
    this.byName = new Map(tables.map((table) => [table.table, table]));
    for (const { from, to, ...edge } of edges) {
      const [start, end] = [columns[from], columns[to]];
      if (!start || !end || edge.kind === "name") continue;
      this.link(start, { ...end, ...edge, isFrom: false });
      this.link(end, { ...start, ...edge, isFrom: true });
    }
  }

  /** The columns that are like this one in something other than their names. */
  of({ table, column }: ColumnRef): readonly Kin[] {
    return this.kin.get(table)?.get(column) ?? [];
  }

  private link({ table, column }: ColumnRef, kin: Kin): void {
    const columns = this.kin.get(table) ?? new Map<string, Kin[]>();
    const known = columns.get(column) ?? [];
    known.push(kin);
    this.kin.set(table, columns.set(column, known));
  }
}
