import type { Drift } from "@/core/drift";
import type { ColumnSetting, Format, ReadOptions, SeriesMode } from "./settings";

/** What was found in a file, or set for it. Each field has the name and the values of the setting that overrides it. */
export type Detected = { readonly format: Format } & Pick<
  ReadOptions,
  "sheet" | "encoding" | "delimiter" | "quote" | "escaping" | "headerLine" | "headerRows" | "shortRows" | "records"
>;

/** A line of a text file, or a row of a sheet with tabs between its cells. A long one is cut short. */
export type RawLine = { readonly line: number; readonly text: string };

export type ColumnReading = {
  readonly name: string;
  /** Its name in the file, by which the `columns` setting knows it. */
  readonly nameInFile: string;
  readonly type: string;
  /** The rest of a sentence that starts with its name: "was read day first", or why it stays text. */
  readonly remark?: string;
};

/** A column that stays text until someone says how to read it. */
export type Ambiguity = {
  readonly column: string;
  readonly example: string;
  readonly choices: readonly {
    readonly label: string;
    /** What `example` would become. */
    readonly reads: string;
    /** Merge this into the `columns` setting. */
    readonly setting: ColumnSetting;
  }[];
};

export type TableReading = {
  readonly table: string;
  /** For a series, its latest file. */
  readonly file: string;
  readonly detected: Detected;
  /** Every sheet or table that the file holds, if it is a workbook or SQLite. */
  readonly sheets: readonly string[];
  readonly rawLines: readonly RawLine[];
  readonly rows: number;
  readonly rejected: number;
  readonly columns: readonly ColumnReading[];
  /** Sentences on what was done. The warnings are those that someone should check. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
  readonly key?: string;
  /** Columns that are filled and distinct in every row, the likeliest key first. */
  readonly proposedKeys: readonly string[];
  readonly ambiguities: readonly Ambiguity[];
  /** Against the `expect` setting, or else against the previous file of a series. */
  readonly drift?: Drift;
  readonly series?: {
    readonly mode: SeriesMode;
    /** Oldest first. `rows` is left out for a file that did not have to be read. */
    readonly files: readonly { readonly file: string; readonly date: string; readonly rows?: number }[];
  };
};

export type Skipped = { readonly file: string; readonly reason: string };

/** Files that differ only in the date in their names. With a `mode`, this is an entry of the `series` setting. */
export type ProposedSeries = { readonly name: string; readonly pattern: string; readonly files: readonly string[] };

/** The report of both `read-file` and `read-folder`. */
export type ReadReport = {
  readonly tables: readonly TableReading[];
  readonly skipped: readonly Skipped[];
  readonly proposedSeries: readonly ProposedSeries[];
};

/** To show beside the proposed keys. */
export const WITHOUT_A_KEY =
  "Without a key, a record is known by its cells. When any of them changes, it counts as a new record, and the answers given about it no longer apply.";
