import { UserError } from "./errors";
import type { Column } from "./table";
import { quotedList } from "./words";
import { folded } from "./zones";

export const DELIVERY_PATH = "/api/delivery";

export const DELIVERY_FORMATS = ["csv", "jsonl", "parquet"] as const;

export type DeliveryFormat = (typeof DELIVERY_FORMATS)[number];

/** What a reader gets of a column, from the most to the least. */
export const TREATMENTS = ["show", "pseudonymise", "mask", "drop"] as const;

export type Treatment = (typeof TREATMENTS)[number];

export type ColumnTerm = { readonly name: string; readonly treatment: Treatment };

/** A token's right to one zone. */
export type Grant = {
  readonly zoneId: string;
  readonly zone: string;
  /** A lambda over the zone's own, unmasked, columns. */
  readonly filter?: string;
  /** Every column that the zone had when the token was made; no other is delivered. Without it, all are. */
  readonly columns?: readonly ColumnTerm[];
};

/** A term for each of a zone's columns, or undefined if nothing is held back. */
export function columnTerms(
  columns: readonly Column[],
  wanted: Partial<Record<Exclude<Treatment, "show">, readonly string[]>>,
): ColumnTerm[] | undefined {
  const names = columns.map(({ name }) => name);
  const chosen = new Map<string, Treatment>();
  for (const treatment of ["pseudonymise", "mask", "drop"] as const) {
    for (const given of wanted[treatment] ?? []) {
      const meant = names.includes(given) ? [given] : names.filter((name) => folded(name) === folded(given));
      if (meant.length === 0) throw new UserError(`There is no column "${given}", only ${quotedList(names, 12)}.`);
      for (const name of meant) chosen.set(name, treatment);
    }
  }
  return chosen.size > 0 ? names.map((name) => ({ name, treatment: chosen.get(name) ?? "show" })) : undefined;
}

/** What a grant gives of the columns that its zone has now. One whose name has only changed in case keeps its term. */
export function treatmentsOf<C extends Pick<Column, "name">>(
  columns: readonly C[],
  { columns: terms }: Pick<Grant, "columns">,
): (C & { readonly treatment: Treatment })[] {
  if (!terms) return columns.map((column) => ({ ...column, treatment: "show" }));
  const exact = new Map(terms.map(({ name, treatment }) => [name, treatment]));
  const present = new Set(columns.map(({ name }) => name));
  const renamed = new Map<string, Treatment>();
  // Of several that it could have been, the strictest comes last.
  for (const treatment of TREATMENTS) {
    for (const term of terms) {
      if (term.treatment === treatment && !present.has(term.name)) renamed.set(folded(term.name), treatment);
    }
  }
  return columns.map((column) => ({
    ...column,
    treatment: exact.get(column.name) ?? renamed.get(folded(column.name)) ?? "drop",
  }));
}

/** Where a reader fetches a zone. */
export function deliveryPath(zone: string, format: DeliveryFormat): string {
  return `${DELIVERY_PATH}/${encodeURIComponent(zone)}.${format}`;
}
