import { freeName, type Table } from "@/core/table";
import { defineRunner } from "@/engine/runner";
import { readJoins } from "../find-joins/condition";
import { discoverJoins, joinParts } from "../find-joins/discover";
import type { Join } from "../find-joins/report";
import { buildGraph } from "../graph/build-graph";
import { hitOutputs } from "../hits/outputs";
import { Kinship } from "../kinship";
import { profileTables } from "../profile/profile-tables";
import type { TableProfile } from "../profile/report";
import { SIMILAR_SIDES } from "./settings";
import { similarTables } from "./similar";
import { findSimilarNode } from "./spec";

export const runner = defineRunner(findSimilarNode, {
  parts: joinParts,
  async run(context) {
    const { inputs, settings } = context;
    const subject = inputs.like
      ? among(inputs.tables, inputs.like)
      : inputs.tables.find(({ name }) => name === settings.table);
    const others = inputs.tables.filter((table) => table !== subject);
    const all = [subject as Table, ...others];
    const profiles = await profileTables(context, all);

    // A table of joins knows nothing of a table from outside the collection.
    const known = others.length < inputs.tables.length ? inputs.joins : undefined;
    let joins: Join[] = [];
    if (settings.use !== "union")
      joins = known ? await readJoins(context, known) : (await discoverJoins(context, all)).joins;
    const stacks = settings.use !== "join";
    const kinship = new Kinship(profiles, stacks ? buildGraph(profiles) : undefined);
    const finds = similarTables(profiles[0] as TableProfile, kinship, joins, stacks);
    if (finds.length === 0) context.warn(`No table is like "${subject?.name}".`);
    return hitOutputs(context, others, finds, SIMILAR_SIDES);
  },
});

/** The collection's own copy of a table if it has one, and otherwise the table under a name that is free there. */
function among(tables: readonly Table[], table: Table): Table {
  const own = tables.find(({ name, digest }) => name === table.name && digest === table.digest);
  return (
    own ?? {
      ...table,
      name: freeName(
        table.name,
        tables.map(({ name }) => name),
      ),
    }
  );
}
