import type { ColumnFigures } from "@/core/column-figures";
import { kindOf } from "@/core/column-kind";

/** What a column's values are, beyond their type. */
export const MEANINGS = {
  email: "Email address",
  url: "Web address",
  "ip-address": "IP address",
  uuid: "UUID",
  phone: "Phone number",
  postcode: "Postcode",
  address: "Street address",
  country: "Country",
  "person-name": "Person's name",
  latitude: "Latitude",
  longitude: "Longitude",
  date: "Date",
  time: "Time of day",
  year: "Year",
  currency: "Amount of money",
  "currency-code": "Currency",
  percentage: "Percentage",
  flag: "Yes or no",
  identifier: "Identifier",
  category: "Category",
  quantity: "Quantity",
  prose: "Free text",
} as const;

export type Meaning = keyof typeof MEANINGS;

/** A column as people see it. */
export type ColumnSummary = ColumnFigures & {
  /** A DuckDB type name. */
  readonly type: string;
  readonly meaning: Meaning | null;
  /** The commonest shapes: `A` is a capital, `a` a run of small letters, `9` a digit. Shares are of distinct values. */
  readonly patterns: readonly { readonly pattern: string; readonly share: number }[];
  readonly meanLength: number;
  /** For numbers and dates (in seconds since 1970): the least value, the nine deciles and the greatest. */
  readonly deciles: readonly number[] | null;
  /** The standard deviation of numbers. */
  readonly deviation: number | null;
  /** From 0 to 1: how well the column would serve as its table's key. */
  readonly keyScore: number;
  /** The database's comment on it. */
  readonly comment: string | null;
};

/** A column's deciles, written as its values are. */
export function decileTexts({ type, deciles }: Pick<ColumnSummary, "type" | "deciles">): string[] | null {
  if (kindOf(type) !== "date") return deciles?.map(String) ?? null;
  const written = (seconds: number): string => {
    const [day = "", time = ""] = (new Date(seconds * 1000).toJSON() ?? "").split(/T|(?:\.000)?Z/);
    return type === "DATE" ? day : `${day} ${time}`;
  };
  return deciles?.map(written) ?? null;
}

export type ValueSketch = {
  /** The packed hashes of the folded values: of all up to 4,096, else of a sample. */
  readonly hashes: string;
  /** For whole numbers and days: their ends, and the chance that a number near one of them is another. */
  readonly run: { readonly least: number; readonly greatest: number; readonly density: number } | null;
};

export type ColumnProfile = ColumnSummary & {
  /** Distinct values for keyword search, cut to 200 characters: all of them up to 4,096 (64 of numbers and dates), else a sample. */
  readonly values: readonly string[];
  /** Whether every value is a whole number, however it is typed or padded. */
  readonly whole: boolean;
  readonly sketch: ValueSketch;
  /** What all its folded values start with, as `cust-` in `CUST-0017`; empty if nothing. */
  readonly prefix: string;
  /** The sketch of its values without that prefix. */
  readonly bare: ValueSketch | null;
};

export type TableSummary = {
  readonly table: string;
  readonly rows: number;
  readonly comment: string | null;
  readonly columns: readonly ColumnSummary[];
  /** Candidate keys of one column or several, best first. Declared keys lead. */
  readonly keys: readonly (readonly string[])[];
};

export type TableProfile = Omit<TableSummary, "columns"> & { readonly columns: readonly ColumnProfile[] };

/** A profile without its sketches and value lists, which are most of its size. */
export function summaryOf(profile: TableProfile): TableSummary {
  return { ...profile, columns: profile.columns.map(({ values, whole, prefix, sketch, bare, ...shown }) => shown) };
}

export type ProfileReport = { readonly tables: readonly TableSummary[] };
