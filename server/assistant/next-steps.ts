import { grouped } from "@/algorithms/grouping";
import { firstPort } from "@/core/node";
import type { Step } from "@/core/plan";
import { columnReferences, settingsSchema } from "@/core/settings-schema";
import type { Table } from "@/core/table";
import { digestText } from "@/engine/digest";
import { type Session, withDatabase } from "@/engine/session";
import { waysToCombine } from "./combining";
import { type Consultation, freePaths, stepsAfter, stepsUpTo } from "./consultation";
import { findDuplicates } from "./duplicates";
import { habitInWords, repeatSequel, sequelsOf } from "./habits";
import { lessonsIn, taughtBefore } from "./lessons";
import { recent } from "./recent";
import { takeSample } from "./sample";
import { type Suggestion, type Symptom, single } from "./suggestion";
import { findSymptoms } from "./symptoms";

const MOST_EXAMINED = 4;
const MOST_REASONS = 3;
const MOST_REMEMBERED = 100;

/** The nodes that need no columns named, and so can run on each table of a collection. */
const FOR_ANY_TABLE = ["clean-text", "find-disguised-missing", "distinct"];
/** These give other rows or columns than they are given, so they are not put into a link. */
const BRANCHING = ["resolve-entities", "golden-record"];
const COMBINING = ["union", "match-schemas", "find-joins", "join", "sql", "resolve-entities"];
/** The types that the data speaks for or against. Habit alone is no reason for one. */
const DIAGNOSED = [
  ...[...FOR_ANY_TABLE, ...BRANCHING, "union", "match-schemas", "find-joins"],
  ...["parse", "standardise-contacts", "standardise-values", "repair", "impute", "transform-by-example"],
];
/** Where the pipeline has one of these, it deals with what the key is suggested for. */
const ALSO_DONE_BY: Readonly<Record<string, readonly string[]>> = {
  distinct: ["resolve-entities"],
  "resolve-entities": ["golden-record"],
};

/** What could follow the node that was asked about, and is not in its pipeline yet. */
export async function nextSteps(consultation: Consultation): Promise<Suggestion[]> {
  const { plan, step, feeds, studio } = consultation;
  const after = stepsAfter(plan, feeds[0]);
  const around = [...stepsUpTo(plan, step), ...after];
  const mending = (await diagnose(consultation))
    .filter((symptom) => !around.some((each) => treats(each, symptom)))
    .map(({ type, reasons, config }): Suggestion => {
      const port = firstPort(studio.catalog.get(type)?.inputs ?? {}) ?? "";
      return { type, reasons, graph: single(type, { [port]: "$0" }, config), inline: !BRANCHING.includes(type) };
    });
  const combining = after.some(({ spec }) => COMBINING.includes(spec.type)) ? [] : await waysToCombine(consultation);

  const sequels = sequelsOf(consultation);
  const suggestions = [...combining, ...mending].map(({ reasons, ...suggestion }): Suggestion => {
    const habit = sequels.get(suggestion.type);
    const more = reasons.length > MOST_REASONS ? [`And ${reasons.length - MOST_REASONS} more like these.`] : [];
    return {
      ...suggestion,
      reasons: [...reasons.slice(0, MOST_REASONS), ...more, ...(habit ? [habitInWords(consultation, habit)] : [])],
    };
  });
  for (const [type, followed] of [...sequels].sort(([, a], [, b]) => b.length - a.length)) {
    if (DIAGNOSED.includes(type) || after.some(({ spec }) => spec.type === type)) continue;
    const repeated = await repeatSequel(consultation, followed);
    if (repeated) suggestions.push(repeated);
  }
  return after.length === 0 ? [...suggestions, ...writing(consultation)] : suggestions;
}

async function diagnose(consultation: Consultation): Promise<Symptom[]> {
  const [{ tables, collection }] = consultation.feeds;
  const found: Symptom[] = [];
  for (const table of tables.slice(0, MOST_EXAMINED)) {
    const symptoms = await examine(consultation, table);
    if (!collection || tables.length === 1) return symptoms;
    for (const { type, columns, reasons } of symptoms.filter((symptom) => FOR_ANY_TABLE.includes(symptom.type)))
      found.push({ type, columns, reasons: reasons.map((reason) => `In "${table.name}", ${reason}`) });
  }
  return [...grouped(found, ({ type }) => type)].map(([type, alike]) => ({
    type,
    columns: alike.flatMap(({ columns }) => columns),
    reasons: alike.flatMap(({ reasons }) => reasons),
  }));
}

/** Each edit of a pipeline asks again, about the same tables. */
const examined = recent<Symptom[]>(MOST_REMEMBERED);

async function examine({ studio: { store }, history, signal }: Consultation, table: Table): Promise<Symptom[]> {
  if (table.rows === 0 || table.columns.length === 0 || !(await store.has(table.digest))) return [];
  const lessons = lessonsIn(history);
  const look = async (session: Session): Promise<Symptom[]> => {
    const sample = await takeSample(session, table);
    const duplicates = await findDuplicates(session, table, sample);
    // Records that are about to be merged are expected to have gaps and to disagree.
    if (duplicates.some(({ type }) => type === "golden-record")) return duplicates;
    return [...(await taughtBefore(lessons, sample)), ...(await findSymptoms(sample)), ...duplicates];
  };
  const key = digestText(JSON.stringify([table.digest, table.key, lessons]));
  return examined(key, () => withDatabase(store, look, signal));
}

/** A step that names no columns works on them all. */
function treats({ spec, config }: Step, { type, columns }: Symptom): boolean {
  if (spec.type !== type) return ALSO_DONE_BY[type]?.includes(spec.type) ?? false;
  const named = [...columnReferences(settingsSchema(spec), config)]
    .filter(({ setting: [name] }) => name === "column" || name === "columns")
    .map(({ column }) => column);
  return named.length === 0 || columns.every((column) => named.includes(column));
}

function writing(consultation: Consultation): Suggestion[] {
  const {
    plan,
    step,
    feeds: [feed],
  } = consultation;
  const isWorkedOn = step.spec.role !== "source" && !["inspect", "discover"].includes(step.spec.family);
  const isWritten = Object.keys(step.spec.outputs).some((port) => stepsAfter(plan, { step: step.id, port }).length > 0);
  if (!isWorkedOn || isWritten || feed.collection || step.id.includes("/")) return [];
  const path = freePaths(consultation)(
    `results/${(feed.tables[0]?.name ?? step.name).replace(/[^\p{L}\p{N}_-]+/gu, "-")}.csv`,
  );
  const reasons = [`Nothing uses this table yet. It would go to "${path}".`];
  return [{ type: "write-file", reasons, graph: single("write-file", { table: "$0" }, { path }), inline: false }];
}
