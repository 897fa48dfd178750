import { type Catalog, catalogOf } from "@/core/node";
import { sqlNode } from "./combine/sql/spec";
import { evaluateMatches } from "./integrate/evaluate-matches/spec";
import { goldenRecord } from "./integrate/golden-record/spec";
import { mapToTarget } from "./integrate/map-to-target/spec";
import { matchSchemas } from "./integrate/match-schemas/spec";
import { resolveEntities } from "./integrate/resolve-entities/spec";
import { readFileNode } from "./read/read-file/spec";
import { readFolderNode } from "./read/read-folder/spec";
import { writeFileNode } from "./write/write-file/spec";

/** Every node type, in the order of the palette. Safe to import in a browser. */
export const catalog: Catalog = catalogOf([
  // Read
  readFileNode,
  readFolderNode,

  // Match and merge
  resolveEntities,
  matchSchemas,
  mapToTarget,
  goldenRecord,
  evaluateMatches,

  // Columns

  // Rows

  // Combine and reshape
  sqlNode,

  // Check and inspect

  // Write
  writeFileNode,
]);
