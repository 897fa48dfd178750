import { Chart } from "./chart";
import { Checks } from "./checks";
import { DatabaseWrites } from "./database-writes";
import { Hits } from "./discover/hits";
import { Joins } from "./discover/joins";
import { Profiles } from "./discover/profiles";
import { Evaluation } from "./evaluation";
import { FilledZones } from "./filled-zones";
import { GoldenCell } from "./golden/golden-cell";
import { Trust } from "./golden/trust";
import { Imputation } from "./imputation";
import { Matches } from "./matches/matches";
import { EnrichedCell, EnrichSources } from "./paths/enriched";
import { Paths } from "./paths/paths";
import { FileImport, FolderImport, ImportBadge } from "./read/import-tab";
import { Choices } from "./resolve/choices";
import { Clusters } from "./resolve/clusters";
import { Rules } from "./rules";
import { AbbreviationRules, NamePairs } from "./standardise/abbreviations";
import { Contacts } from "./standardise/contacts";
import { ValueClusters } from "./standardise/value-clusters";
import { Swampiness } from "./swampiness/swampiness";
import { ExamplesTab } from "./transform/examples-tab";
import { Transformations } from "./transform/transformations";
import { Candidates } from "./tune/candidates";
import { Differences } from "./tune/differences";
import type { NodeView } from "./view";
import { Mappings } from "./wrangle/mappings";
import { Marks } from "./wrangle/marks";
import { Scores } from "./wrangle/scores";
import { Selection } from "./wrangle/selection";
import { Steps } from "./wrangle/steps";
import { WrangledCell } from "./wrangle/wrangled-cell";
import { WrittenFiles } from "./written-files";

/** By node type. A type that is not here gets the common tabs alone. */
export const NODE_VIEWS: Readonly<Record<string, NodeView | undefined>> = {
  "abbreviation-join": {
    tabs: [
      { title: "Pairs", component: NamePairs, leads: true },
      { title: "Dictionary", component: AbbreviationRules },
    ],
  },
  chart: { tabs: [{ title: "Chart", component: Chart, leads: true }] },
  check: { tabs: [{ title: "Rules", component: Checks, leads: true }] },
  "combine-collections": { tabs: [{ title: "Hits", component: Hits, leads: true }] },
  enrich: {
    tabs: [{ title: "Sources", component: EnrichSources }],
    cell: { port: "table", hint: "Click a cell to see where it came from.", component: EnrichedCell },
  },
  "discover-rules": { tabs: [{ title: "Rules", component: Rules, leads: true }] },
  "find-violations": { tabs: [{ title: "Rules", component: Rules }] },
  "evaluate-matches": { tabs: [{ title: "Scores", component: Evaluation, leads: true }] },
  "find-joins": { tabs: [{ title: "Joins", component: Joins, leads: true }] },
  "generate-mappings": { tabs: [{ title: "Mappings", component: Mappings, leads: true }] },
  "find-similar": { tabs: [{ title: "Hits", component: Hits, leads: true }] },
  "golden-record": {
    tabs: [{ title: "Source trust", component: Trust }],
    cell: { port: "table", hint: "Click a cell to see where it came from.", component: GoldenCell },
  },
  "join-paths": { tabs: [{ title: "Paths", component: Paths, leads: true }] },
  impute: { tabs: [{ title: "Methods", component: Imputation }] },
  "harmonise-formats": { tabs: [{ title: "Transformations", component: Transformations, leads: true }] },
  "match-schemas": { tabs: [{ title: "Matches", component: Matches, leads: true }] },
  "measure-swampiness": { tabs: [{ title: "Swampiness", component: Swampiness, leads: true }] },
  profile: { tabs: [{ title: "Tables", component: Profiles, leads: true }] },
  "measure-quality": { tabs: [{ title: "Scores", component: Scores, leads: true }] },
  "read-file": { tabs: [{ title: "Import", component: FileImport, badge: ImportBadge }] },
  "read-raw": { tabs: [{ title: "Import", component: FolderImport, badge: ImportBadge }] },
  "read-folder": { tabs: [{ title: "Import", component: FolderImport, badge: ImportBadge }] },
  repair: { tabs: [{ title: "Rules", component: Rules }] },
  "resolve-entities": {
    tabs: [
      { title: "Entities", component: Clusters },
      { title: "Model", component: Choices },
    ],
  },
  search: { tabs: [{ title: "Hits", component: Hits, leads: true }] },
  "self-tune": {
    tabs: [
      { title: "Candidates", component: Candidates, leads: true },
      { title: "Differences", component: Differences, leads: true },
    ],
  },
  "standardise-contacts": { tabs: [{ title: "Contacts", component: Contacts, leads: true }] },
  "standardise-values": { tabs: [{ title: "Clusters", component: ValueClusters, leads: true }] },
  "select-mappings": {
    tabs: [{ title: "Selection", component: Selection }],
    cell: { port: "table", hint: "Click a cell to mark it, or its row, right or wrong.", component: Marks },
  },
  "trace-wrangling": {
    tabs: [{ title: "Steps", component: Steps }],
    cell: { port: "table", hint: "Click a cell to trace it, or to mark it right or wrong.", component: WrangledCell },
  },
  "transform-by-example": { setup: { title: "Examples", component: ExamplesTab } },
  "write-database": { tabs: [{ title: "Writes", component: DatabaseWrites }] },
  "write-file": { tabs: [{ title: "Files", component: WrittenFiles }] },
  zone: { tabs: [{ title: "Zones", component: FilledZones }] },
};
