import { z } from "zod";
import { kindOf } from "./column-kind";

/** Whether a column's values lie on a line, so that they are compared by size and drawn as a histogram. */
export function isMeasured(type: string): boolean {
  return kindOf(type) === "number" || kindOf(type) === "date";
}

export const TESTS = {
  contains: "contains",
  is: "is",
  "is-not": "is not",
  "at-least": "is at least",
  "at-most": "is at most",
  below: "is below",
  null: "is null",
  "not-null": "is not null",
} as const;

export type Test = keyof typeof TESTS;

const filter = z.object({
  column: z.string(),
  test: z.enum(Object.keys(TESTS) as [Test, ...Test[]]),
  value: z.string().max(10_000).default(""),
});

/** Which of a stored table's rows a person is looking at, and in what order. */
export const tableView = z.object({
  /** Text to look for in any column, in any letter case. */
  search: z.string().max(1000).default(""),
  filters: z.array(filter).max(50).default([]),
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
});

export type Filter = z.infer<typeof filter>;
export type TableView = z.infer<typeof tableView>;

export const WHOLE_TABLE: TableView = { search: "", filters: [] };

export const MOST_COPIED_CELLS = 1_000_000;

export function isFiltered({ search, filters }: TableView): boolean {
  return search !== "" || filters.length > 0;
}

export function takesValue(test: Test): boolean {
  return test !== "null" && test !== "not-null";
}
