import { defineNode } from "@/core/node";
import { columnNames } from "@/core/table";
import { pairQuestion } from "./questions";
import { resolveSettings } from "./settings";

export const ENTITY_ID = "entity_id";

export const PAIR_COLUMNS = ["left_source", "left_key", "right_source", "right_key"] as const;

const text = (name: string): { name: string; type: string } => ({ name, type: "VARCHAR" });

export const resolveEntities = defineNode({
  type: "resolve-entities",
  title: "Resolve entities",
  family: "integrate",
  summary: "Finds the records that are about the same thing, and gives each such entity an id that lasts.",
  details: `It works out what each column holds, learns from the data how much each kind of agreement counts, and asks about
the pairs whose answers matter most. Your answers hold over whole entities, in this run and every later one.

An entity keeps its id as records are added, changed and removed. A record is known by its source and key, so declare a
key column for each source: without one, an edited row is a new record.`,
  version: 4,
  stateful: true,
  asks: [pairQuestion],
  inputs: {
    records: { kind: "tables", description: "The records, in tables with the same columns." },
    labels: {
      kind: "table",
      optional: true,
      description:
        "Pairs whose answer is known: `left_key`, `right_key` and `match`, with `left_source` and `right_source` where a key alone is ambiguous.",
    },
  },
  outputs: {
    records: { kind: "table", description: "The records in their order, with `entity_id`." },
    pairs: {
      kind: "table",
      description: "The links within each entity, the near misses between entities, and every decided pair.",
    },
    changes: {
      kind: "table",
      description: "The entities that are new, changed, merged, split or retired since the last result.",
    },
    successors: { kind: "table", description: "Every id that is no longer in use, and the id that it leads to." },
    compared: {
      kind: "table",
      description:
        "Every pair that was compared, for `evaluate-matches`. By default it is empty if there are over a million.",
    },
  },
  settings: resolveSettings,
  columns({ records, labels }) {
    const names = [...new Set(records.flatMap(columnNames))];
    const lacking = ["left_key", "right_key", "match"].filter((name) => labels && !columnNames(labels).includes(name));
    const problems = [
      ...names
        .filter((name) => name.toLowerCase() === ENTITY_ID)
        .map((name) => `The records already have a column "${name}". Rename or remove it first.`),
      ...lacking.map((name) => `The labelled pairs need a column "${name}".`),
    ];
    return {
      problems: problems.map((message) => ({ message })),
      outputs: {
        records: [
          ...(records.length === 1 ? (records[0]?.columns ?? []) : names.map((name) => ({ name }))),
          text(ENTITY_ID),
        ],
        pairs: [
          ...PAIR_COLUMNS.map(text),
          { name: "probability", type: "DOUBLE" },
          { name: "weight", type: "DOUBLE" },
          { name: "same_entity", type: "BOOLEAN" },
          { name: "decision", type: "BOOLEAN" },
        ],
        changes: [
          text(ENTITY_ID),
          text("change"),
          text("related_id"),
          { name: "records_before", type: "INTEGER" },
          { name: "records_after", type: "INTEGER" },
        ],
        successors: [text("old_id"), text(ENTITY_ID)],
        compared: PAIR_COLUMNS.map(text),
      },
    };
  },
});
