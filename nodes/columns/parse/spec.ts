import { z } from "zod";
import { CHANGES_COLUMNS, CHANGES_PORT } from "@/core/changes";
import { defineNode } from "@/core/node";
import { columnNames, freeName, isOrigin, type TableShape } from "@/core/table";
import { parsing, TARGETS } from "./settings";

export const parseNode = defineNode({
  type: "parse",
  title: "Parse numbers and dates",
  family: "columns",
  summary: "Turns text into numbers, dates, times or yes and no, and shows what does not parse.",
  details: `It knows the spellings that the file readers know, and one column may mix several spellings of a date. Numbers may also have
a currency sign, and 12% becomes 0.12. A time with an offset is brought to UTC; its date is the one that is written.

Whether 03/04/2025 has the day first, or 1,234 a decimal comma, is learned from the column's other values. If they do not settle it,
the node stops and asks.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The table." } },
  outputs: {
    table: { kind: "table", description: "The rows, with the columns in their new types.", preserves: "table" },
    rejects: {
      kind: "table",
      description: "The rows with a value that does not parse, as they came.",
      preserves: "table",
    },
    changes: CHANGES_PORT,
  },
  settings: z.strictObject({
    columns: z.array(parsing).min(1).meta({ title: "Columns" }),
    onFailure: z
      .enum(["stop", "set-aside", "empty"])
      .default("stop")
      .meta({
        title: "When a value does not parse",
        labels: {
          stop: "Stop with an error",
          "set-aside": "Set its row aside, and warn",
          empty: "Empty the cell, and warn",
        },
      }),
    missing: z
      .array(z.string().min(1))
      .default([])
      .meta({ title: "Words that mean no value", description: "Such as n/a, in any letter case." }),
  }),
  columns({ table }, settings) {
    const columns = table.columns.map((column) => {
      const given = settings.columns.find((chosen) => chosen.column === column.name);
      const type = given ? TARGETS[given.as].type : column.type;
      return type ? { name: column.name, type } : { name: column.name };
    });
    const problems = settings.columns.flatMap(({ column }, index, all) => {
      const setting = ["columns", index, "column"];
      if (isOrigin(column)) return { setting, message: "A row's origin cannot be parsed. Copy it to a column first." };
      return all.findIndex((other) => other.column === column) < index
        ? { setting, message: `"${column}" is listed twice.` }
        : [];
    });
    const rejects = [{ name: reasonColumn(table), type: "VARCHAR" }, ...table.columns];
    return { outputs: { table: columns, rejects, changes: CHANGES_COLUMNS }, problems };
  },
});

export function reasonColumn(table: TableShape): string {
  return freeName("reason", columnNames(table));
}
