import type { RecordId } from "@/core/table";
import type { Database } from "@/engine/database";
import { literalRows } from "@/engine/literal-rows";
import type { RunContext } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { fitted } from "../fitted";
import type { Field } from "../rules/field";
import type { Sheet } from "../rules/sheet";
import { quoted } from "./fix";
import { rowQuestion } from "./questions";

/** What a person said of one row. */
export interface Correction {
  /** Undefined if the record is no longer in the table. */
  readonly row?: number;
  readonly before: ReadonlyMap<Field, string | null>;
  /** The right values, whether changed or confirmed. A skipped row has none. */
  readonly truth: ReadonlyMap<Field, string | null>;
}

export async function readCorrections(
  { db, review, warn }: Pick<RunContext, "db" | "review" | "warn">,
  { fields }: Sheet,
): Promise<Correction[]> {
  const decisions = review.decisions(rowQuestion);
  const rows = await rowsOf(
    db,
    decisions.flatMap(({ subject }) => subject.records),
  );
  const corrections: Correction[] = [];
  for (const [index, { subject, answer }] of decisions.entries()) {
    const before = new Map<Field, string | null>();
    const truth = new Map<Field, string | null>();
    for (const [name, text] of Object.entries(subject.cells)) {
      const field = fields.get(name);
      if (field) before.set(field, text);
    }
    const record = subject.records.map(({ source, key }) => `${source} ${key}`).join();
    for (const [name, value] of Object.entries(answer?.values ?? {})) {
      const field = fields.get(name);
      if (!field && !Object.hasOwn(subject.cells, name))
        warn(`The correction of ${record} names "${name}", which is not a column.`);
      if (!field || !before.has(field)) continue;
      const text = value === null ? null : String(value);
      const typed = text === before.get(field) ? text : await asHeldIn(db, field, text || null);
      if (typed !== undefined) truth.set(field, typed);
      else
        warn(
          `The correction of ${record} gives ${quoted(text)}, which "${name}" cannot hold: its type is ${field.type}.`,
        );
    }
    corrections.push({ row: rows[index] ?? undefined, before, truth });
  }
  return corrections.sort((a, b) => (a.row ?? -1) - (b.row ?? -1));
}

/** A value as the column writes it, or undefined if it does not fit the column's type. */
async function asHeldIn(db: Database, { type }: Field, text: string | null): Promise<string | null | undefined> {
  if (text === null || type === "VARCHAR") return text;
  const [cast] = await db.rows<{ text: string | null }>(sql`select ${fitted(sql`${text}`, type)}::varchar as text`);
  return cast?.text ?? undefined;
}

const PLACED_RECORD = [
  { name: "source", type: "VARCHAR" },
  { name: "key", type: "VARCHAR" },
  { name: "place", type: "INTEGER" },
];

/** The sheet's row for each record. */
export async function rowsOf(db: Database, records: readonly RecordId[]): Promise<(number | null)[]> {
  if (records.length === 0) return [];
  const wanted = records.map(({ source, key }, place) => ({ source, key, place }));
  const found = await db.rows<{ row: number | null }>(sql`
    select "row" from (${literalRows(PLACED_RECORD, wanted)})
    left join origins on _source = source and _key = key
    order by place`);
  return found.map(({ row }) => row);
}

/** A cell that still holds what it held when a person corrected or confirmed it. */
export interface VerifiedCell {
  readonly row: number;
  readonly field: Field;
  readonly truth: number;
}

export function verifiedCells(corrections: readonly Correction[]): VerifiedCell[] {
  return corrections.flatMap(({ row, before, truth }) =>
    [...truth].flatMap(([field, text]) => {
      const stands = row !== undefined && [before.get(field), text].includes(field.textAt(row));
      return stands ? { row, field, truth: field.dictionary.codeOf(text) } : [];
    }),
  );
}
