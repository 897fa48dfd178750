import { UserError } from "@/core/errors";
import { count } from "@/core/words";
import { explained } from "@/nodes/discover/hits/rank";
import { type Hit, whyFound } from "@/nodes/discover/hits/report";
import type { RankBy } from "@/nodes/discover/hits/settings";
import { type SearchOptions, searchOptions } from "@/nodes/discover/search/settings";
import { wordsIn } from "@/nodes/discover/search/words";
import { tableNotes } from "@/prisma/notes";
import { Holdings } from "@/server/catalogue/holdings";
import { PROFILE, TABLES } from "@/server/catalogue/sources";
import { textTable } from "../text-table";
import { type CatalogueOptions, runCatalogue } from "./run";

const USUAL_LIMIT = 20;

interface Options extends CatalogueOptions {
  readonly in: SearchOptions["within"];
  readonly rankBy: RankBy;
  readonly widen: boolean;
  readonly limit?: number;
}

export function searchCommand(path: string, keywords: readonly string[], options: Options): Promise<number> {
  const query = keywords.join(" ");
  if (wordsIn(query).length === 0) throw new UserError("Give at least one word to search for.");
  return runCatalogue(path, PROFILE, options, async ({ books: { db, store }, projectId, result }) => {
    const holdings = await Holdings.load(store, result(TABLES), result(PROFILE));
    const search = {
      ...searchOptions.parse({ within: options.in, widen: options.widen }),
      query,
      rankBy: options.rankBy,
    };
    const { hits } = await holdings.search({ ...search, thorough: true }, await tableNotes(db, projectId));
    const searched = holdings.kinship.tables.length;
    if (options.json)
      return console.log(
        JSON.stringify({ searched, total: hits.length, hits: hits.slice(0, options.limit).map(explained) }),
      );

    const shown = hits.slice(0, options.limit ?? USUAL_LIMIT).map(explained);
    if (shown.length > 0) console.log(listing(shown));
    const rest = shown.length < hits.length ? ` These are the best ${shown.length}; --limit shows more.` : "";
    console.error(`Found ${hits.length.toLocaleString("en-US")} of ${count(searched, "table")}.${rest}`);
  });
}

function listing(hits: readonly Hit[]): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`.padStart(4);
  return textTable(
    ["Table", "Certainty", "Coverage", "Name rank", "Value rank", "Why"],
    hits.map((hit) => [
      hit.table,
      percent(hit.certainty),
      percent(hit.coverage),
      hit.sides.name?.rank,
      hit.sides.value?.rank,
      whyFound({ reasons: hit.reasons.slice(0, 2) }),
    ]),
  );
}
