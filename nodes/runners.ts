import type { Runner } from "@/engine/runner";

/** Loaded on first use, so that a run pays only for the nodes that it has. */
const RUNNERS: Readonly<Record<string, () => Promise<{ runner: Runner }>>> = {
  // Read
  "read-file": () => import("./read/read-file/run"),
  "read-folder": () => import("./read/read-folder/run"),
  "read-database": () => import("./read/read-database/run"),

  // Discover
  "measure-swampiness": () => import("./discover/measure-swampiness/run"),
  "join-paths": () => import("./discover/join-paths/run"),
  enrich: () => import("./discover/enrich/run"),
  "pick-tables": () => import("./discover/pick-tables/run"),
  profile: () => import("./discover/profile/run"),
  "find-joins": () => import("./discover/find-joins/run"),
  search: () => import("./discover/search/run"),
  "find-similar": () => import("./discover/find-similar/run"),
  "combine-collections": () => import("./discover/combine-collections/run"),

  // Clean and repair
  "standardise-values": () => import("./clean/standardise-values/run"),
  "standardise-contacts": () => import("./clean/standardise-contacts/run"),
  "abbreviation-join": () => import("./clean/abbreviation-join/run"),
  "transform-by-example": () => import("./clean/transform-by-example/run"),

  // Clean and repair
  "discover-rules": () => import("./clean/discover-rules/run"),
  "find-violations": () => import("./clean/find-violations/run"),
  repair: () => import("./clean/repair/run"),
  "find-disguised-missing": () => import("./clean/find-disguised-missing/run"),
  impute: () => import("./clean/impute/run"),

  // Match and merge
  "resolve-entities": () => import("./integrate/resolve-entities/run"),
  "match-schemas": () => import("./integrate/match-schemas/run"),
  "map-to-target": () => import("./integrate/map-to-target/run"),
  "golden-record": () => import("./integrate/golden-record/run"),
  "evaluate-matches": () => import("./integrate/evaluate-matches/run"),

  // Wrangle and tune
  "harmonise-formats": () => import("./wrangle/harmonise-formats/run"),
  "trace-wrangling": () => import("./wrangle/trace-wrangling/run"),
  "define-target": () => import("./wrangle/define-target/run"),
  "tie-context": () => import("./wrangle/tie-context/run"),
  "generate-mappings": () => import("./wrangle/generate-mappings/run"),
  "select-mappings": () => import("./wrangle/select-mappings/run"),
  "self-tune": () => import("./wrangle/self-tune/run"),
  "measure-quality": () => import("./wrangle/measure-quality/run"),

  // Rules and zones
  rule: () => import("./rules/rule/run"),
  "rule-set": () => import("./rules/rule-set/run"),
  "read-raw": () => import("./rules/read-raw/run"),
  zone: () => import("./rules/zone/run"),
  "read-zone": () => import("./rules/read-zone/run"),

  // Columns
  "select-columns": () => import("./columns/select-columns/run"),
  derive: () => import("./columns/derive/run"),
  "clean-text": () => import("./columns/clean-text/run"),
  split: () => import("./columns/split/run"),
  parse: () => import("./columns/parse/run"),

  // Rows
  filter: () => import("./rows/filter/run"),
  sort: () => import("./rows/sort/run"),
  distinct: () => import("./rows/distinct/run"),
  sample: () => import("./rows/sample/run"),

  // Combine and reshape
  sql: () => import("./combine/sql/run"),
  join: () => import("./combine/join/run"),
  union: () => import("./combine/union/run"),
  aggregate: () => import("./combine/aggregate/run"),
  pivot: () => import("./combine/pivot/run"),
  unpivot: () => import("./combine/unpivot/run"),

  // Check and inspect
  check: () => import("./inspect/check/run"),
  chart: () => import("./inspect/chart/run"),
  approve: () => import("./inspect/approve/run"),

  // Write
  "write-file": () => import("./write/write-file/run"),
  "write-database": () => import("./write/write-database/run"),
};

export async function loadRunner(type: string): Promise<Runner> {
  const load = RUNNERS[type];
  if (!load) throw new Error(`This worker has no node type "${type}".`);
  return (await load()).runner;
}
