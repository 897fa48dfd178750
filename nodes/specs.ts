import { catalogOf, type NodeSpec } from "@/core/node";
import { abbreviationJoin } from "./clean/abbreviation-join/spec";
import { discoverRules } from "./clean/discover-rules/spec";
import { findDisguisedMissing } from "./clean/find-disguised-missing/spec";
import { findViolations } from "./clean/find-violations/spec";
import { impute } from "./clean/impute/spec";
import { repairNode } from "./clean/repair/spec";
import { standardiseContacts } from "./clean/standardise-contacts/spec";
import { standardiseValues } from "./clean/standardise-values/spec";
import { transformByExample } from "./clean/transform-by-example/spec";
import { cleanTextNode } from "./columns/clean-text/spec";
import { deriveNode } from "./columns/derive/spec";
import { parseNode } from "./columns/parse/spec";
import { selectColumnsNode } from "./columns/select-columns/spec";
import { splitNode } from "./columns/split/spec";
import { aggregateNode } from "./combine/aggregate/spec";
import { joinNode } from "./combine/join/spec";
import { pivotNode } from "./combine/pivot/spec";
import { sqlNode } from "./combine/sql/spec";
import { unionNode } from "./combine/union/spec";
import { unpivotNode } from "./combine/unpivot/spec";
import { combineCollections } from "./discover/combine-collections/spec";
import { enrichNode } from "./discover/enrich/spec";
import { findJoinsNode } from "./discover/find-joins/spec";
import { findSimilarNode } from "./discover/find-similar/spec";
import { joinPathsNode } from "./discover/join-paths/spec";
import { measureSwampiness } from "./discover/measure-swampiness/spec";
import { pickTablesNode } from "./discover/pick-tables/spec";
import { profileNode } from "./discover/profile/spec";
import { searchNode } from "./discover/search/spec";
import { approveNode } from "./inspect/approve/spec";
import { chartNode } from "./inspect/chart/spec";
import { checkNode } from "./inspect/check/spec";
import { evaluateMatches } from "./integrate/evaluate-matches/spec";
import { goldenRecord } from "./integrate/golden-record/spec";
import { mapToTarget } from "./integrate/map-to-target/spec";
import { matchSchemas } from "./integrate/match-schemas/spec";
import { resolveEntities } from "./integrate/resolve-entities/spec";
import { readDatabaseNode } from "./read/read-database/spec";
import { readFileNode } from "./read/read-file/spec";
import { readFolderNode } from "./read/read-folder/spec";
import { distinctNode } from "./rows/distinct/spec";
import { filterNode } from "./rows/filter/spec";
import { sampleNode } from "./rows/sample/spec";
import { sortNode } from "./rows/sort/spec";
import { readRawNode } from "./rules/read-raw/spec";
import { readZoneNode } from "./rules/read-zone/spec";
import { ruleNode } from "./rules/rule/spec";
import { ruleSetNode } from "./rules/rule-set/spec";
import { zoneNode } from "./rules/zone/spec";
import { defineTarget } from "./wrangle/define-target/spec";
import { generateMappings } from "./wrangle/generate-mappings/spec";
import { harmoniseFormats } from "./wrangle/harmonise-formats/spec";
import { measureQuality } from "./wrangle/measure-quality/spec";
import { selectMappings } from "./wrangle/select-mappings/spec";
import { selfTune } from "./wrangle/self-tune/spec";
import { tieContext } from "./wrangle/tie-context/spec";
import { traceWrangling } from "./wrangle/trace-wrangling/spec";
import { wrangle } from "./wrangle/wrangle/spec";
import { writeDatabaseNode } from "./write/write-database/spec";
import { writeFileNode } from "./write/write-file/spec";

/** Every node type, in the order of the palette. Safe to import in a browser. */
export const catalog: Map<string, NodeSpec> = catalogOf([
  // Read
  readFileNode,
  readFolderNode,
  readDatabaseNode,

  // Discover
  profileNode,
  findJoinsNode,
  searchNode,
  findSimilarNode,
  combineCollections,
  pickTablesNode,
  joinPathsNode,
  enrichNode,
  measureSwampiness,

  // Clean and repair
  standardiseValues,
  standardiseContacts,
  abbreviationJoin,
  transformByExample,

  // Clean and repair
  discoverRules,
  findViolations,
  repairNode,
  findDisguisedMissing,
  impute,

  // Match and merge
  matchSchemas,
  mapToTarget,
  resolveEntities,
  goldenRecord,
  evaluateMatches,

  // Wrangle and tune
  wrangle,
  harmoniseFormats,
  traceWrangling,
  defineTarget,
  tieContext,
  generateMappings,
  selectMappings,
  measureQuality,
  selfTune,

  // Rules and zones
  ruleNode,
  ruleSetNode,
  readRawNode,
  zoneNode,
  readZoneNode,

  // Columns
  selectColumnsNode,
  deriveNode,
  cleanTextNode,
  splitNode,
  parseNode,

  // Rows
  filterNode,
  sortNode,
  distinctNode,
  sampleNode,

  // Combine and reshape
  sqlNode,
  joinNode,
  unionNode,
  aggregateNode,
  pivotNode,
  unpivotNode,

  // Check and inspect
  checkNode,
  chartNode,
  approveNode,

  // Write
  writeFileNode,
  writeDatabaseNode,
]);
