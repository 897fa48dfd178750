import { defineNode } from "@/core/node";
import { type ColumnShape, columnNames, freeName } from "@/core/table";
import { quotedList } from "@/core/words";
import { REVIEW_COLUMNS, REVIEW_PORTS, REVIEW_QUESTIONS } from "../review/spec";
import { isInPlace, transformSettings } from "./settings";

export const transformByExample = defineNode({
  type: "transform-by-example",
  title: "Transform by example",
  family: "clean",
  summary: "Learns from a row or two what you want of a column, and does it to the rest.",
  details:
    "Type the wanted value beside a row in the Examples tab, or connect a table of examples. The program can take " +
    "parts of texts, change their case, join columns, branch on a pattern, and read, round, band and write numbers, " +
    "dates and times. Where it does not apply, a new column is null and a column rewritten in place keeps its value. " +
    "The result is text. See [Transformations](transformations.md).",
  version: 1,
  inputs: {
    table: { kind: "table", description: "The rows to transform." },
    examples: {
      kind: "table",
      optional: true,
      description: "Rows of `input` and `output`, with any other columns that the program reads under their own names.",
    },
  },
  outputs: {
    table: { kind: "table", description: "The rows, with the new or rewritten column.", preserves: "table" },
    ...REVIEW_PORTS,
  },
  settings: transformSettings,
  asks: REVIEW_QUESTIONS,
  columns({ table, examples }, settings) {
    const { column, others, into = column } = settings;
    const inPlace = isInPlace(settings);
    if (inPlace && column === table.key) {
      return { problems: [{ message: `"${column}" is the key, which is never rewritten. Name a new column.` }] };
    }
    if (!inPlace && freeName(into, columnNames(table)) !== into) {
      return { problems: [{ message: `There is a column "${into}" already. Give the new one another name.` }] };
    }
    const given = examples && columnNames(examples);
    const lacking =
      given && [given.includes(column) ? column : "input", ...others, "output"].filter((name) => !given.includes(name));
    if (lacking?.length) return { problems: [{ message: `The examples lack ${quotedList(lacking)}.` }] };

    const made: ColumnShape = { name: into, type: "VARCHAR" };
    const columns = inPlace ? table.columns.map((old) => (old.name === column ? made : old)) : [...table.columns, made];
    return { outputs: { table: columns, ...REVIEW_COLUMNS } };
  },
});
