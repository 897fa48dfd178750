import type { Database } from "@/engine/database";
import { joined, sql } from "@/engine/sql";
import { excerpt, SettingError } from "../faults";
import type { Ambiguity, Detected } from "../report";
import type { ColumnSetting, ReadOptions } from "../settings";
import type { Examined } from "./examine";
import type { Spelling, Typed } from "./spelling";
import type { Survey } from "./survey";

type Habits = Pick<ColumnSetting, "dateOrder" | "decimal">;

export interface Decided extends Examined, Typed {
  /** The spellings that it could have, when it stays text for want of a choice among them. */
  readonly rivals?: readonly Spelling[];
}

/** Gives each column its type. Between two spellings that both fit, the settings decide, or else the rest of the file. */
export async function decideTypes(
  columns: readonly Examined[],
  options: ReadOptions,
  detected: Detected,
  survey: Survey,
): Promise<Decided[]> {
  for (const { name, setting, misfit } of columns) {
    if (setting?.type && misfit !== undefined) {
      throw new SettingError(`${excerpt(misfit)} in "${name}" is not a ${setting.type}. Change that column's type.`);
    }
  }
  const habits = {
    dateOrder: options.dateOrder ?? shownBy(columns, "dateOrder"),
    decimal: options.decimal ?? shownBy(columns, "decimal"),
  };

  async function choose(column: Examined): Promise<Spelling | undefined> {
    const stated = column.setting?.dateOrder ?? options.dateOrder;
    const usable = column.fitting.filter(
      ({ needsSetting, choice }) => !needsSetting || choice?.setting.dateOrder === stated,
    );
    if (usable.length === 1 || !usable[0]?.choice) return usable[0];
    return usable.find((rival) => follows(rival, habits)) ?? byConvention(column, usable, detected, survey);
  }

  async function decide(column: Examined): Promise<Decided> {
    const { holds, cell, text, fitting, misfit, setting } = column;
    if (holds === "typed") return { ...column, value: cell };
    if (fitting.length === 0)
      return { ...column, value: text, remark: misfit && `stays text because of ${excerpt(misfit)}` };
    const spelling = await choose(column);
    if (!spelling) return { ...column, value: text, rivals: fitting };
    return { ...column, ...(await spelling.convert(text, survey, setting?.type !== undefined)) };
  }
  return Promise.all(columns.map(decide));
}

/** What all the columns that can be read in only one way agree on. */
function shownBy<Habit extends keyof Habits>(columns: readonly Examined[], habit: Habit): Habits[Habit] {
  const certain = columns.flatMap(({ fitting, holds, setting }) =>
    fitting.length === 1 && holds !== "numbers" && !setting?.[habit]
      ? fitting.filter(({ needsSetting }) => !needsSetting)
      : [],
  );
  const shown = new Set(certain.flatMap(({ choice }) => choice?.setting[habit] ?? []));
  return (shown.size === 1 ? [...shown][0] : undefined) as Habits[Habit];
}

function follows({ choice }: Spelling, { dateOrder, decimal }: Habits): boolean {
  return (
    (dateOrder !== undefined && choice?.setting.dateOrder === dateOrder) ||
    (decimal !== undefined && choice?.setting.decimal === decimal)
  );
}

/**
 * The first rival, if the choice makes no difference. Also for numbers where custom is clear: commas between cells go
 * with decimal points, and 1.234 is a fraction everywhere but between semicolons.
 */
async function byConvention(
  { text }: Examined,
  [first, second]: readonly Spelling[],
  { delimiter }: Detected,
  survey: Survey,
): Promise<Spelling | undefined> {
  if (!first || !second) return undefined;
  if (first.family === "number" && delimiter === ",") return first;
  const isPlain = first.family === "number" && delimiter !== ";" ? sql`not contains(${text}, ',')` : sql`false`;
  return (await survey.holds(text, sql`${isPlain} or ${first.read(text)} = ${second.read(text)}`)) ? first : undefined;
}

/** The choices for a column, each with what it would make of one of the values. */
export async function describeAmbiguity(
  { name, text, rivals = [], setting }: Decided,
  survey: Survey,
  db: Database,
): Promise<Ambiguity> {
  const [first, second] = rivals;
  const example = await survey.example(
    text,
    first && second ? sql`${first.read(text)} <> ${second.read(text)} or ${first.needsSetting === true}` : sql`true`,
  );
  const readings = joined(
    rivals.map(({ read }) => sql`regexp_replace((${read(sql`${example}`)})::varchar, ' 00:00:00$|\\.0$', '')`),
  );
  const [{ reads = [] } = {}] = await db.rows<{ reads: string[] }>(sql`select [${readings}] as reads`);
  const choices = rivals.map(({ choice }, index) => ({
    label: choice?.label ?? "",
    reads: reads[index] ?? "",
    setting: { name, ...setting, ...choice?.setting },
  }));
  return { column: name, example, choices };
}

export function ambiguityWarning({ column, example, choices }: Ambiguity): string {
  const readings = choices.map(({ label, reads }) => `${reads} (${label.toLowerCase()})`).join(" or ");
  const setting = choices[0]?.setting.dateOrder ? "dateOrder" : "decimal";
  return `"${column}" stays text, because "${example}" could be ${readings}. Set "${setting}" to choose.`;
}
