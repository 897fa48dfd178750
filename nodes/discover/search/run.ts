import { count } from "@/core/words";
import { defineRunner } from "@/engine/runner";
import { buildGraph } from "../graph/build-graph";
import { readConcepts } from "../graph/concepts";
import { hitOutputs } from "../hits/outputs";
import { Kinship } from "../kinship";
import { profilePart, profileTables } from "../profile/profile-tables";
import type { TableProfile } from "../profile/report";
import { scan } from "./contents";
import { Searcher } from "./searcher";
import { SEARCH_SIDES } from "./settings";
import { Shelf } from "./shelf";
import { searchNode } from "./spec";

export const runner = defineRunner(searchNode, {
  parts: [profilePart],
  async run(context) {
    const { inputs, settings } = context;
    const profiles = await profileTables(context, inputs.tables);
    const shelf = await Shelf.of(inputs.tables, (_, place) => profiles[place] as TableProfile);
    const graph = settings.widen ? buildGraph(profiles, await readConcepts(context, inputs.glossary)) : undefined;

    const leads = settings.within === "names" ? [] : shelf.leads(settings.query);
    context.progress(`Looking through ${count(leads.length, "large column")}`);
    const scanned = await scan(context, leads, context.signal);
    const finds = new Searcher(shelf, new Kinship(shelf.summaries, graph)).search(settings.query, settings, scanned);
    if (finds.length === 0) context.warn(`No table matches "${settings.query}".`);
    return hitOutputs(context, inputs.tables, finds, SEARCH_SIDES);
  },
});
