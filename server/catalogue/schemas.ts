import { z } from "zod";
import type { Hit } from "@/nodes/discover/hits/report";
import type { TableSummary } from "@/nodes/discover/profile/report";
import { digest, time } from "../schemas";
import { LINK_KINDS, type ListedJoin, VERDICTS } from "./joins";
import type { CataloguePath } from "./paths";
import { FOLDER } from "./sources";

/** A value whose type is declared elsewhere, and which the server itself has made. */
function described<T>(description: string): z.ZodType<T> {
  return z.unknown().meta({ description }) as z.ZodType<T>;
}

export const inSource = z.object({
  source: z.string().max(300).default(FOLDER.id).meta({ description: "`folder`, or `database:` and a connection." }),
});

export const tableName = z.string().min(1).max(5000);
export const atTable = inSource.extend({ table: tableName });

export const hit = described<Hit>("A table with its `certainty`, `coverage`, ranks on `sides`, and `reasons`.");
const listedJoin = described<ListedJoin>("A link, with its `evidence`, its `verdict` and, if it stands, its `join`.");
const path = described<CataloguePath>("Its `tables`, the ids of its `joins`, and the `rows` that it gives.");

export const link = z.object({
  id: z.string(),
  kind: z.enum(LINK_KINDS),
  table: z.string(),
  columns: z.array(z.string()),
  referencedTable: z.string(),
  referencedColumns: z.array(z.string()),
  score: z.number(),
  verdict: z.enum(VERDICTS).nullable(),
});

export const status = z.object({
  refreshing: z.string().nullable().meta({ description: "What is being done to bring it up to date, if anything." }),
  error: z.string().nullable(),
  version: z.string().meta({ description: "Changes whenever anything in the catalogue does." }),
  tables: z.int().nullable().meta({ description: "Null until the tables have been profiled for the first time." }),
  skipped: z.array(z.object({ file: z.string(), reason: z.string() })).readonly(),
});

export const listedTable = z.object({
  table: z.string(),
  rows: z.int(),
  columns: z.int(),
  joins: z.int(),
  description: z.string(),
  tags: z.array(z.string()).readonly(),
});

export const tableEntry = z.object({
  profile: described<TableSummary>("Its `rows`, candidate `keys`, and the figures of its `columns`."),
  result: digest.meta({ description: "With the table's name, this gives its rows: see `/results/{result}/rows`." }),
  origin: z
    .object({
      file: z.string(),
      sheet: z.string().optional(),
      rejected: z.int(),
      warnings: z.array(z.string()).readonly(),
    })
    .nullable(),
  notes: z.array(
    z.object({
      column: z.string().nullable(),
      description: z.string(),
      tags: z.array(z.string()).readonly(),
      editedBy: z.string(),
      editedAt: time,
    }),
  ),
  joins: z.array(listedJoin),
});

export const foundPaths = z.object({
  paths: z.array(path),
  more: z.boolean(),
});
