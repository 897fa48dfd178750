import type { Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { Produced, RunContext } from "@/engine/runner";
import { explained, type Find, rankHits } from "./rank";
import { type HitsReport, type Side, whyFound } from "./report";
import { type HIT_PORTS, hitColumns, type RankBy } from "./settings";

type Context = Pick<RunContext, "id" | "tables"> & { readonly settings: { rankBy: RankBy; limit?: number } };

/** Ranks what a node found among `searched`, and gives the collection, the table of hits and the report. */
export async function hitOutputs(
  { id, tables, settings }: Context,
  searched: readonly Table[],
  finds: readonly Find[],
  sides: readonly Side[],
): Promise<Produced<typeof HIT_PORTS>> {
  const hits = rankHits(finds, sides, settings.rankBy).slice(0, settings.limit).map(explained);
  const rows = hits.map((hit, place) => ({
    rank: place + 1,
    table: hit.table,
    certainty: hit.certainty,
    coverage: hit.coverage,
    ...Object.fromEntries(
      sides.flatMap((side) => [
        [`${side}_rank`, hit.sides[side]?.rank],
        [`${side}_certainty`, hit.sides[side]?.certainty],
      ]),
    ),
    why: whyFound(hit),
  }));
  const byName = new Map(searched.map((table) => [table.name, table]));
  return {
    outputs: {
      tables: hits.flatMap(({ table }) => byName.get(table) ?? []),
      hits: await tables.write(literalRows(hitColumns(sides), rows), { name: id }),
    },
    report: { searched: searched.length, sides, hits } satisfies HitsReport,
  };
}
