import { type Catalog, catalogOf } from "@/core/node";
import { sqlNode } from "./combine/sql/spec";

/** Every node type, in the order of the palette. Safe to import in a browser. */
export const catalog: Catalog = catalogOf([
  // Read

  // Match and merge

  // Columns

  // Rows

  // Combine and reshape
  sqlNode,

  // Check and inspect

  // Write
]);
