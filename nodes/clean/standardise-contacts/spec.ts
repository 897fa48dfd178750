import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { columnsOf } from "@/core/table";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";
import { KINDS, type Kind } from "./report";

const FLAGGED_COLUMNS = columnsOf({
  source: "VARCHAR",
  key: "VARCHAR",
  column: "VARCHAR",
  value: "VARCHAR",
  problem: "VARCHAR",
});

const contactColumn = z.strictObject({
  column: columnOf("table").meta({ title: "Column" }),
  holds: z.enum(Object.keys(KINDS) as [Kind, ...Kind[]]).meta({ title: "Holds", labels: KINDS }),
});

export const standardiseContacts = defineNode({
  type: "standardise-contacts",
  title: "Standardise contacts",
  family: "clean",
  summary: "Puts phone numbers in E.164, checks emails, splits names and addresses, and turns countries into codes.",
  details:
    "With no settings it finds the columns itself. A phone number takes its country from its own prefix, from its " +
    "row or from the setting; a country that only the data suggests is asked about. Names and addresses stay as " +
    "they are, and their parts go in new columns. What cannot be read is kept, and listed in `flagged`.",
  version: 1,
  inputs: { table: { kind: "table", description: "The rows." } },
  outputs: {
    table: { kind: "table", preserves: "table", description: "The rows, with the parts of names and addresses added." },
    ...REVIEW_PORTS,
    flagged: { kind: "table", description: "A row for each cell that could not be read, with the problem." },
  },
  settings: z.strictObject({
    columns: z.array(contactColumn).default([]).meta({
      title: "Columns",
      description: "Leave it empty to have them found by their names and contents.",
    }),
    country: z.string().trim().min(1).optional().meta({
      title: "Country of phone numbers",
      description: "A name or code, such as France or FR, for numbers with no prefix whose row names no country.",
    }),
    countryColumn: columnOf("table").optional().meta({
      title: "Country column",
      description: "The country of each row's phone numbers. If the table has one column of countries, that is used.",
    }),
    countryFormat: z
      .enum(["alpha-2", "alpha-3", "name"])
      .default("alpha-2")
      .meta({
        title: "Write countries as",
        description: "An ISO 3166 code, or the English name.",
        labels: { "alpha-2": "Two letters (DE)", "alpha-3": "Three letters (DEU)", name: "Name (Germany)" },
      }),
    split: z.boolean().default(true).meta({
      title: "Split names and addresses",
      description: "Adds a column for each part.",
    }),
    questions: questionBudget(10),
  }),
  asks: REVIEW_QUESTIONS,
  columns: ({ table }, { columns }) => ({
    outputs: { ...REVIEW_COLUMNS, flagged: FLAGGED_COLUMNS },
    problems: columns.flatMap(({ column }, index) => {
      const setting = ["columns", index, "column"];
      if (columns.findIndex((other) => other.column === column) < index)
        return { setting, message: `"${column}" is listed twice.` };
      return column === table.key
        ? { setting, message: `"${column}" is the table's key, which is never changed.` }
        : [];
    }),
  }),
});

export type ContactSettings = z.output<typeof standardiseContacts.settings>;
