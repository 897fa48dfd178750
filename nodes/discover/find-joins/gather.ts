import type { Table } from "@/core/table";
import type { RunContext } from "@/engine/runner";
import { type TableNode, tableNodes } from "../graph/columns";
import { filed } from "../graph/neighbours";
import type { Concept } from "../graph/report";
import { profileTables } from "../profile/profile-tables";
import { singleLinks } from "./candidates";
import { classifier } from "./classifier";
import { compositeLinks } from "./composite";
import { type Candidate, withEvidence } from "./evidence";
import { KeyIndex } from "./key-index";
import { containmentOf, endsOf, type Link, originOf } from "./link";
import { measured, probeLargeKeys, type TableOf } from "./measure";
import { type Given, givenLinks, type Ruling } from "./rulings";

export type Discovery = Pick<RunContext, "db" | "tables" | "parts">;

export interface Gathered {
  readonly nodes: readonly TableNode[];
  /** Those that nobody has ruled on. */
  readonly candidates: readonly Candidate[];
  readonly given: readonly (Given & Candidate)[];
}

const WORTH_MEASURING = 0.1;
const MEASURED_A_COLUMN = 3;

/** Every inclusion of columns in a key that is worth judging, with exact counts and its evidence. */
export async function gatherCandidates(
  context: Discovery,
  tables: readonly Table[],
  { concepts, rulings, containment }: { concepts: readonly Concept[]; rulings: readonly Ruling[]; containment: number },
): Promise<Gathered> {
  const nodes = tableNodes(await profileTables(context, tables), concepts);
  const stored = new Map(nodes.map((node, place) => [node, tables[place] as Table]));
  const tableOf: TableOf = ({ table }) => stored.get(table) as Table;
  const columns = nodes.flatMap((node) => node.columns);
  const index = new KeyIndex(nodes);
  const probed = await probeLargeKeys(context, columns, index.keys, tableOf);
  const found = [
    ...columns.flatMap((column) => singleLinks(column, index, probed, containment)),
    ...compositeLinks(nodes, containment),
  ];

  const given = givenLinks(rulings, nodes);
  const ruled = new Set(given.map(({ link }) => endsOf(link)));
  const open = given.length === 0 ? found : found.filter((link) => !ruled.has(endsOf(link)));
  const doubtful = [...finalists(open, index), ...given.map(({ link }) => link).filter(({ isEstimate }) => isEstimate)];
  const counted = await measured(context, doubtful, tableOf);
  const exact = new Map(doubtful.map((link, place) => [link, counted[place] as Link]));
  const settled = (link: Link): Link => exact.get(link) ?? link;

  const kept = open.map(settled).filter((link) => !link.isEstimate && containmentOf(link) >= containment);
  const all = withEvidence([...given.map(({ link }) => settled(link)), ...kept], index);
  return {
    nodes,
    candidates: all.slice(given.length),
    given: given.map((ruling, place) => ({ ...ruling, ...(all[place] as Candidate) })),
  };
}

/** The estimated links that could be accepted, and so are worth reading the data for. */
function finalists(links: readonly Link[], index: KeyIndex): Link[] {
  const origins = new Set(links.filter(({ isEstimate }) => isEstimate).map(originOf));
  const judge = classifier([]);
  const scored = withEvidence(
    links.filter((link) => origins.has(originOf(link))),
    index,
  )
    .filter(({ link }) => link.isEstimate)
    .map(({ link, evidence }) => ({
      link,
      score:
        link.pairs.length > 1 ? 1 : judge({ link, evidence: { ...evidence, missing: 0, missingUnnamed: 0 } }).score,
    }))
    .filter(({ score }) => score >= WORTH_MEASURING)
    .sort((a, b) => b.score - a.score);
  return [...filed(scored, ({ link }) => [originOf(link)]).values()].flatMap((rivals) =>
    rivals.slice(0, MEASURED_A_COLUMN).map(({ link }) => link),
  );
}
