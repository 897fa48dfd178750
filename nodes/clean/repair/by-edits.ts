import { count } from "@/core/words";
import { written } from "../rules/dissent";
import type { Field } from "../rules/field";
import { shapeOf } from "../rules/forms";
import { likenessOf } from "../rules/likeness";
import type { Correction } from "./corrections";
import { type Edit, editsFor, extractionsFor } from "./edits";
import { type Fix, quoted } from "./fix";

type Text = string | null;

/** A guess at what a person's corrections of one column have in common. */
interface Hypothesis {
  readonly name: string;
  /** The column that it reads, which may be another. */
  readonly source: Field;
  /** How many corrections must bear it out. */
  readonly needs: number;
  predict(own: Text, source: Text): Text | undefined;
  readonly loss?: Edit["loss"];
}

interface Lesson extends Hypothesis {
  readonly right: number;
  readonly losses: ReadonlySet<string | undefined>;
}

/** An edit that has dropped this many different things is taken to drop anything. */
const LOSSES_TO_GENERALISE = 3;
const MOST_LESSONS = 12;

/** Carries the corrections of a column over to its other cells, by the edits that no corrected row contradicts. */
export function fixesByEdits(field: Field, corrections: readonly Correction[]): Fix[] {
  const lessons = learn(
    field,
    corrections.filter(({ truth }) => truth.has(field)),
  );
  if (lessons.length === 0) return [];
  const sources = [...new Set([field, ...lessons.map(({ source }) => source)])];
  const outcomes = new Map<string, Omit<Fix, "row"> | undefined>();
  const fixes: Fix[] = [];
  for (let row = 0; row < field.codes.length; row++) {
    const inputs = sources.map((source) => source.at(row)).join();
    if (!outcomes.has(inputs)) outcomes.set(inputs, outcomeAt(field, row, lessons));
    const outcome = outcomes.get(inputs);
    if (outcome) fixes.push({ ...outcome, row });
  }
  return fixes;
}

function learn(field: Field, examples: readonly Correction[]): Lesson[] {
  const hypotheses = new Map(
    examples.flatMap((example) => hypothesesFor(field, example)).map((one) => [one.name, one]),
  );
  const lessons = [...hypotheses.values()].flatMap((hypothesis): Lesson[] => {
    const tested = examples.flatMap(({ before, truth }) => {
      const [own = null, source = null] = [before.get(field), before.get(hypothesis.source)];
      const predicted = hypothesis.predict(own, source);
      return predicted === undefined || predicted === own ? [] : { source, isRight: predicted === truth.get(field) };
    });
    const right = tested.filter(({ isRight }) => isRight);
    if (right.length < Math.max(0.9 * tested.length, hypothesis.needs - 1)) return [];
    return [
      {
        ...hypothesis,
        right: right.length,
        losses: new Set(right.map(({ source }) => hypothesis.loss?.(source ?? ""))),
      },
    ];
  });
  return lessons.sort((a, b) => b.right - a.right).slice(0, MOST_LESSONS);
}

function hypothesesFor(field: Field, { before, truth }: Correction): Hypothesis[] {
  const [own = null, wanted = null] = [before.get(field), truth.get(field)];
  if (own === wanted) return [];
  const edits = own === null || wanted === null || field.type !== "VARCHAR" ? [] : editsFor(own, wanted);
  const rewrites = edits.map(({ name, apply, loss }) => ({
    ...{ name, source: field, needs: 2, loss },
    predict(text: Text): Text | undefined {
      const edited = text === null ? undefined : apply(text);
      // An edit that would go on changing its own result is no repair.
      return edited && (apply(edited) ?? edited) === edited ? edited : undefined;
    },
  }));
  return [...rewrites, substitution(field, own, wanted), ...moves(field, before, wanted)];
}

/** One value for another. A single case proves it only for a placeholder, or for a slip that the column shows up. */
function substitution(field: Field, own: Text, wanted: Text): Hypothesis {
  const { dictionary } = field;
  const [from, to] = [dictionary.codeOf(own), dictionary.codeOf(wanted)];
  const isPlaceholder = from < 0 || dictionary.standIns.has(from);
  const likeness = from < 0 || to < 0 ? undefined : likenessOf(written(field, from), written(field, to));
  const isShown = isPlaceholder
    ? to < 0
    : likeness === "format" || (likeness && field.count(to) >= 2 * field.count(from));
  return {
    name:
      wanted === null
        ? `Empty ${JSON.stringify(own)}`
        : `Write ${JSON.stringify(wanted)} for ${own === null ? "an empty cell" : JSON.stringify(own)}`,
    source: field,
    needs: isShown ? 1 : likeness ? 2 : 3,
    predict: (text) => (text === own ? wanted : undefined),
  };
}

/** A value that had strayed into another column, whole or as a word of it. */
function moves(field: Field, before: Correction["before"], wanted: Text): Hypothesis[] {
  const shape = shapeOf(before.get(field) ?? "");
  if (wanted === null || shape === shapeOf(wanted)) return [];
  return [...before].flatMap(([source, text]) => {
    if (source === field || text === null) return [];
    const whole: Edit = {
      name: "Take it whole",
      apply: (other) => (shapeOf(other) === shapeOf(wanted) ? other : undefined),
    };
    const edits = text === wanted ? [whole] : extractionsFor(text, wanted);
    return edits.map(({ name, apply }) => ({
      name: `${shape ? `For a value shaped like ${quoted(shape)}` : "For an empty cell"}, read ${source.name}. ${name}`,
      source,
      needs: 2,
      predict: (own: Text, other: Text) => (other !== null && shapeOf(own ?? "") === shape ? apply(other) : undefined),
    }));
  });
}

function outcomeAt(field: Field, row: number, lessons: readonly Lesson[]): Omit<Fix, "row"> | undefined {
  const own = field.textAt(row);
  const offers = lessons.flatMap((lesson) => {
    const source = lesson.source.textAt(row);
    const text = lesson.predict(own, source);
    if (text === undefined || text === own) return [];
    const after = field.dictionary.codeOf(text);
    const isSeen = lesson.losses.has(lesson.loss?.(source ?? "")) || lesson.losses.size >= LOSSES_TO_GENERALISE;
    return { lesson, after, sure: isSeen && lesson.right >= lesson.needs };
  });
  const best = offers.find(({ sure }) => sure) ?? offers[0];
  if (!best) return undefined;
  const { lesson, after } = best;
  // Where edits that fit the corrections equally well part ways, it takes another correction to choose.
  const sure = best.sure && offers.every((offer) => offer.after === after || offer.lesson.right < lesson.right);
  const confidence = sure ? 1 - 0.1 / lesson.right : Math.min(0.7, lesson.right / (lesson.needs + 1));
  return {
    field,
    after,
    rule: lesson.name,
    reason: `As you corrected ${count(lesson.right, "row")}.`,
    confidence,
    sure,
  };
}
