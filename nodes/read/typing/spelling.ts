import { type Sql, sql } from "@/engine/sql";
import type { ColumnSetting } from "../settings";
import type { Survey } from "./survey";

/** A column's values, and how to show them. */
export interface Typed {
  readonly value: Sql;
  readonly remark?: string;
}

/** One way to write the values of a type. */
export interface Spelling {
  readonly family: "number" | "date" | "other";
  /** Matches a whole value. It means the same to JavaScript, which tries it on a sample, and to DuckDB. */
  readonly pattern: RegExp;
  /** The setting that picks this spelling from its rivals, and what to call that choice. */
  readonly choice?: { readonly label: string; readonly setting: Pick<ColumnSetting, "dateOrder" | "decimal"> };
  /** Whether it rests on a guess even when it has no rival, and so needs the setting. */
  readonly needsSetting?: boolean;
  /** A value that matches the pattern, read; null if it is impossible, as 30 February is. */
  read(text: Sql): Sql;
  /** The column under the narrowest type that loses nothing, or else as text with the reason. */
  convert(text: Sql, survey: Survey, isForced: boolean): Promise<Typed>;
}

export function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "i");
}

export function matches(text: Sql, { source }: RegExp): Sql {
  return sql`regexp_matches(${text}, ${source}, 'i')`;
}

/** A spelling that has only one type. */
export function simpleSpelling(family: Spelling["family"], pattern: string, read: (text: Sql) => Sql): Spelling {
  return { family, pattern: whole(pattern), read, convert: async (text) => ({ value: read(text) }) };
}
