import { outlineOf } from "@/algorithms/programs/shapes";
import { UserError } from "@/core/errors";
import { isSameTellingName } from "@/core/precedent";
import { columnNames, freeName } from "@/core/table";
import { previewRows } from "@/nodes/clean/transform-by-example/inspect";
import { isInPlace, type TransformSettings } from "@/nodes/clean/transform-by-example/settings";
import { transformByExample } from "@/nodes/clean/transform-by-example/spec";
import type { Past } from "./history";
import type { Sample, SampledColumn } from "./sample";
import { quoted, type Symptom } from "./suggestion";

const LEAST_SHARE = 0.8;
const MOST_LEARNED = 3;
const ROWS_TRIED = 100;

/** Examples that someone gave in another project. */
export type Taught = { readonly project: string; readonly settings: TransformSettings };

export function lessonsIn(history: readonly Past[]): Taught[] {
  return history.flatMap(({ pipeline, plan }) =>
    plan.steps
      .filter(({ spec }) => spec.type === transformByExample.type)
      .map(({ settings }) => ({ project: pipeline.name, settings: settings as TransformSettings }))
      .filter(({ settings }) => settings.others.length === 0),
  );
}

/** The transformations that were taught, for the columns here that have the pattern of their examples. */
export async function taughtBefore(lessons: readonly Taught[], sample: Sample): Promise<Symptom[]> {
  const fitting = sample.columns.flatMap((column) => {
    const lesson = lessons.find(({ settings }) => hasPattern(column, settings));
    return lesson ? { ...lesson, column: column.name } : [];
  });
  const symptoms: Symptom[] = [];
  for (const { project, settings: taught, column } of fitting.slice(0, MOST_LEARNED)) {
    const into = isInPlace(taught) ? {} : { into: freeName(taught.into ?? column, columnNames(sample.table)) };
    const config = { column, ...into, examples: taught.examples };
    const change = await firstChange(sample, { ...config, others: [] });
    const reason = `"${column}" has the pattern of examples given in "${project}": ${change}.`;
    if (change) symptoms.push({ type: transformByExample.type, columns: [column], reasons: [reason], config });
  }
  return symptoms;
}

/** Plain words and plain numbers are the pattern of too many columns, so for those the name must agree too. */
function hasPattern({ name, tallies }: SampledColumn, { column, examples }: TransformSettings): boolean {
  const taught = new Set(examples.map(({ input }) => patternOf(input)));
  const isPlain = examples.every(({ input }) => /^([\p{L} ]*|[\d.]*)$/u.test(input));
  if (tallies.length === 0 || (isPlain && !isSameTellingName(name, column))) return false;
  return tallies.filter(({ value }) => taught.has(patternOf(value))).length >= LEAST_SHARE * tallies.length;
}

/** The lengths of its runs of digits tell a date from a phone number. */
function patternOf(text: string): string {
  const runs = text.match(/\d+/g) ?? [];
  return `${outlineOf(text)} ${runs.length > 1 ? runs.map(({ length }) => Math.max(2, length)) : ""}`;
}

async function firstChange({ session, table }: Sample, settings: TransformSettings): Promise<string | undefined> {
  try {
    const tried = await previewRows(session, { table, settings }, { offset: 0, limit: ROWS_TRIED });
    const rows = tried.filter(({ inputs }) => inputs[0]);
    const changed = rows.filter(({ inputs, output }) => output && output !== inputs[0]);
    const { inputs: [before] = [], output } = changed[0] ?? {};
    return before && output && 2 * changed.length >= rows.length
      ? `${quoted(before)} would become ${quoted(output)}`
      : undefined;
  } catch (error) {
    // Examples can contradict each other.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
