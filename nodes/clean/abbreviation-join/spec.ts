import { z } from "zod";
import { defineNode } from "@/core/node";
import { columnOf, questionBudget } from "@/core/settings";
import { type ColumnShape, columnNames, columnsOf, freeName, type TableShape } from "@/core/table";
import { abbreviationQuestion, namePairQuestion } from "./questions";

const PAIR_COLUMNS = columnsOf({
  left_key: "VARCHAR",
  right_key: "VARCHAR",
  score: "DOUBLE",
  left_name: "VARCHAR",
  right_name: "VARCHAR",
  evidence: "VARCHAR",
});

export const DICTIONARY_COLUMNS = columnsOf({ short: "VARCHAR", long: "VARCHAR", pairs: "INTEGER", origin: "VARCHAR" });

export const abbreviationJoin = defineNode({
  type: "abbreviation-join",
  title: "Join abbreviations",
  family: "clean",
  summary: "Joins names with their abbreviations, such as ME, MechEng and Mechanical Engineering.",
  details:
    "It knows prefixes, acronyms, consonant skeletons, and words run together, left out or moved, on either side. " +
    "It learns a dictionary from the two columns, and leaves a name alone when nothing fits or two things do. " +
    "Doubtful pairs are not joined: they become questions, one for each rule in doubt.",
  version: 1,
  inputs: {
    left: { kind: "table", description: "A table with a column of names, in full or abbreviated." },
    right: { kind: "table", description: "Another." },
    dictionary: { kind: "table", optional: true, description: "Known abbreviations, in columns `short` and `long`." },
  },
  outputs: {
    pairs: { kind: "table", description: "A row for each pair of joined rows, with its score and evidence." },
    joined: { kind: "table", description: "The same pairs, with the columns of both tables." },
    suggestions: { kind: "table", description: "The pairs that were too doubtful to join unasked." },
    dictionary: { kind: "table", description: "The rules that were given, approved or learned, and their use." },
    unmatchedLeft: { kind: "table", preserves: "left", description: "The left rows that have no partner." },
    unmatchedRight: { kind: "table", preserves: "right", description: "The right rows that have no partner." },
  },
  settings: z.strictObject({
    column: columnOf("left").meta({ title: "Column", description: "The names in the left table." }),
    rightColumn: columnOf("right")
      .optional()
      .meta({ title: "Right column", description: "Leave it empty if it is called the same." }),
    questions: questionBudget(10),
    partners: z
      .enum(["auto", "one", "many"])
      .default("auto")
      .meta({
        title: "Abbreviations of one name",
        description: "Whether a name can have several different abbreviations.",
        labels: { auto: "Learn from the data", one: "One at most", many: "Any number" },
        advanced: true,
      }),
    threshold: z.number().min(0.5).max(1).default(0.7).meta({
      title: "Threshold",
      description: "The least score, from 0.5 to 1, at which a pair is joined unasked.",
      advanced: true,
    }),
  }),
  asks: [abbreviationQuestion, namePairQuestion],
  columns: ({ left, right, dictionary }, { column, rightColumn }) => ({
    outputs: {
      pairs: PAIR_COLUMNS,
      joined: [...left.columns, ...rightColumns(left, right)].map(({ name, type }) => ({ name, type })),
      suggestions: PAIR_COLUMNS,
      dictionary: DICTIONARY_COLUMNS,
      unmatchedLeft: left.columns,
      unmatchedRight: right.columns,
    },
    problems: [
      ...(findColumn(right, rightColumn ?? column) === undefined
        ? [
            {
              message: `The right table has no column "${column}". Choose its column of names.`,
              setting: ["rightColumn"],
            },
          ]
        : []),
      ...(dictionary && !(findColumn(dictionary, "short") && findColumn(dictionary, "long"))
        ? [{ message: 'The dictionary needs the columns "short" and "long".' }]
        : []),
    ],
  }),
});

function findColumn(table: TableShape, name: string): string | undefined {
  return columnNames(table).find((other) => other.toLowerCase() === name.toLowerCase());
}

/** The right table's columns in `joined`, each with the name that it comes `from`. */
export function rightColumns(left: TableShape, right: TableShape): (ColumnShape & { from: string })[] {
  const taken = columnNames(left);
  return right.columns.map(({ name: from, type }) => {
    const name = freeName(from, taken) === from ? from : freeName(`${from}_right`, [...taken, ...columnNames(right)]);
    taken.push(name);
    return { name, type, from };
  });
}
