import { defineNode } from "@/core/node";
import type { Problem } from "@/core/problem";
import { type ColumnShape, columnNames, isOrigin, type TableShape } from "@/core/table";
import { cellOverride, spellingQuestion, valueQuestion } from "./questions";
import { type GoldenSettings, goldenSettings } from "./settings";

const PROVENANCE_COLUMNS = [
  { name: "entity", type: "VARCHAR" },
  { name: "column", type: "VARCHAR" },
  { name: "source", type: "VARCHAR" },
  { name: "key", type: "VARCHAR" },
  { name: "value", type: "VARCHAR" },
  { name: "won", type: "BOOLEAN" },
  { name: "weight", type: "DOUBLE" },
  { name: "reason", type: "VARCHAR" },
];

export const goldenRecord = defineNode({
  type: "golden-record",
  title: "Golden records",
  family: "integrate",
  summary: "Merges the records of each entity into one row, and says where every cell came from.",
  details:
    "Variant spellings are grouped by the rule that explains them, and vote together. Sources are weighed by their " +
    "learned accuracy in each column, those that copy each other are discounted, and similar values support each " +
    "other. A placeholder such as `n/a` never beats a real value. A column can follow a rule of its own instead, and " +
    "a cell that is set by hand stays so.",
  version: 1,
  inputs: {
    records: { kind: "table", description: "Records, with a column that names their entity." },
    known: {
      kind: "table",
      optional: true,
      description: "Verified rows for some entities. Their values win, and teach it which sources to trust.",
    },
  },
  outputs: {
    table: { kind: "table", description: "A row for each entity." },
    provenance: { kind: "table", description: "A row for each value on offer: whether it won, and why." },
  },
  settings: goldenSettings,
  asks: [spellingQuestion, valueQuestion, cellOverride],
  columns({ records, known }, settings) {
    const fused = fusedColumns(records.columns, settings).map(({ name }) => ({ name }));
    const outputs = { table: [{ name: settings.entity }, ...fused], provenance: PROVENANCE_COLUMNS };
    return { outputs, problems: [...problemsOf(settings, known)] };
  },
});

export function fusedColumns<C extends ColumnShape>(columns: readonly C[], { entity, source }: GoldenSettings): C[] {
  return columns.filter(({ name }) => name !== entity && name !== source);
}

function* problemsOf({ entity, source, rules, groups }: GoldenSettings, known?: TableShape): Generator<Problem> {
  if (isOrigin(entity)) yield { setting: ["entity"], message: "Choose one of the table's own columns." };
  if (known && !columnNames(known).includes(entity)) {
    yield { message: `The known rows need a column "${entity}" that says which entity each is about.` };
  }
  const isFused = (column: string): boolean => column !== entity && column !== source && !isOrigin(column);
  for (const [index, { column }] of rules.entries()) {
    const setting = ["rules", index, "column"];
    if (!isFused(column)) yield { setting, message: `"${column}" is not merged, so it cannot have a rule.` };
    if (rules.findIndex((rule) => rule.column === column) < index)
      yield { setting, message: `"${column}" has two rules.` };
  }
  const grouped = new Set<string>();
  for (const [index, { columns }] of groups.entries()) {
    for (const column of columns) {
      const setting = ["groups", index, "columns"];
      const combines = rules.some((rule) => rule.column === column && (rule.take === "sum" || rule.take === "all"));
      if (!isFused(column) || combines) yield { setting, message: `"${column}" cannot be taken from one record.` };
      if (grouped.has(column)) yield { setting, message: `"${column}" is listed twice.` };
      grouped.add(column);
    }
  }
}
