import type { Json } from "@/core/json";
import { freeName, type Table } from "@/core/table";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { labelOf, type Varied } from "./settings";
import type { Trial } from "./trial";

type Field = readonly [name: string, type: string, value: (trial: Trial, rank: number) => Json | undefined];

/** The `candidates` output. Times are left to the report, so that equal inputs give an equal table. */
export function writeRanking(
  { id, tables }: Pick<RunContext, "id" | "tables">,
  vary: readonly Varied[],
  ranked: readonly Trial[],
  chosen: Trial | undefined,
): Promise<Table> {
  const measures = new Set(ranked.flatMap(({ outcome }) => outcome?.measures.map(({ name }) => name) ?? []));
  const fields: Field[] = [
    ["rank", "INTEGER", (_, rank) => rank],
    ["candidate", "INTEGER", ({ number }) => number],
    ["chosen", "BOOLEAN", (trial) => trial === chosen],
    ["score", "DOUBLE", ({ outcome }) => outcome?.score],
    ["rows", "BIGINT", ({ outcome }) => outcome?.rows],
    ["share", "DOUBLE", ({ share }) => share],
    ["error", "VARCHAR", ({ error }) => error],
    ...vary.map((each, index): Field => [labelOf(each), "VARCHAR", ({ values }) => values[index]]),
    ...[...measures].map(
      (wanted): Field => [
        wanted,
        "DOUBLE",
        ({ outcome }) => outcome?.measures.find(({ name }) => name === wanted)?.value,
      ],
    ),
  ];
  const names: string[] = [];
  for (const [name] of fields) names.push(freeName(name, names));
  const columns = fields.map(([, type], index) => ({ name: names[index] ?? "", type }));
  const rows = ranked.map((trial, place) =>
    Object.fromEntries(fields.map(([, , value], index) => [names[index], value(trial, place + 1)])),
  );
  return tables.write(literalRows(columns, rows), { name: id });
}

/** A candidate's tables, as they are named on the output `tried`. */
export function triedTables({ number, tables }: Trial): Table[] {
  return tables.map((table) => ({
    ...table,
    name: tables.length === 1 ? `candidate_${number}` : `candidate_${number}/${table.name}`,
    readBy: undefined,
  }));
}
