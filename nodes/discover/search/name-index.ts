import { ABBREVIATIONS, SYNONYMS } from "../../integrate/match-schemas/vocabulary";
import { MEANINGS, type Meaning, type TableSummary } from "../profile/report";
import { Lexicon, type Likeness, type Variant } from "./lexicon";
import { aside, type Clue, type Probe, type Query } from "./query";
import type { Note } from "./report";
import { compounds, wordsIn, wordsInName } from "./words";

/** What a word is worth in each place, when it is all that the place says. */
const WEIGHTS = { table: 1, tag: 0.95, column: 0.85, description: 0.8, meaning: 0.7 };

/** Meanings whose own name is no name for the column's contents. */
const VAGUE = new Set<Meaning>(["flag", "identifier", "category", "quantity", "prose"]);

interface Label {
  readonly kind: keyof typeof WEIGHTS;
  readonly table: string;
  readonly column: string | null;
  readonly text: string;
}

/** A label that holds a word, and the share of the label that the word is. */
interface Mention {
  readonly label: Label;
  readonly share: number;
}

export type NameClue = Clue & Mention;

/** Finds words in the names of tables and columns, in their tags and descriptions, and in what their values mean. */
export class NameIndex {
  readonly lexicon = new Lexicon();
  private readonly mentions: Mention[][] = [];

  constructor(tables: readonly TableSummary[], notes: readonly Note[]) {
    for (const label of [...tables.flatMap(labelsOf), ...notes.flatMap(labelsOfNote)]) {
      for (const [word, share] of sharesOf(label)) {
        const id = this.lexicon.add(word);
        this.mentions[id] ??= [];
        this.mentions[id].push({ label, share });
      }
    }
  }

  clues({ probes }: Query): NameClue[] {
    return probes.flatMap((probe) =>
      this.variants(probe).flatMap((variant) =>
        (this.mentions[variant.id] ?? []).flatMap(({ label, share }) =>
          probe.terms.map((term) => ({
            table: label.table,
            column: label.column,
            side: label.kind === "meaning" ? ("value" as const) : ("name" as const),
            term,
            certainty: variant.certainty * WEIGHTS[label.kind] * (0.75 + 0.25 * share),
            label,
            share,
            explain: () => ({ text: `${sentence(label, variant.word)}${aside(variant, probe)}.` }),
          })),
        ),
      ),
    );
  }

  private variants({ text, isCompound, isKnown }: Probe): Variant[] {
    const own = this.lexicon.variants(text, {
      isKnown: isKnown || isCompound,
      asPart: isCompound ? "never" : "either",
    });
    const related = RELATED.get(text) ?? RELATED.get(text.replace(/s$/, "")) ?? [];
    return [
      ...own,
      ...related.flatMap(({ word, likeness, certainty }) =>
        [word, `${word}s`].flatMap((form) => this.lexicon.exactly(form, likeness, certainty)),
      ),
    ];
  }
}

const RELATED = new Map<string, { word: string; likeness: Likeness; certainty: number }[]>();

const USUAL_NAMES = new Set(SYNONYMS.map(([usual]) => usual));

/** A city and a country are each a location, but neither is the other: both have a line of their own. */
function relate(phrases: readonly string[], likeness: Likeness, certainty: number): void {
  const [usual] = phrases;
  const areAlike = (a: string, b: string): boolean =>
    a === usual || b === usual || !(USUAL_NAMES.has(a) || USUAL_NAMES.has(b));
  for (const phrase of phrases) {
    const others = phrases
      .filter((other) => other !== phrase && areAlike(phrase, other))
      .map((other) => ({ word: other.replaceAll(" ", ""), likeness, certainty }));
    const word = phrase.replaceAll(" ", "");
    RELATED.set(word, [...(RELATED.get(word) ?? []), ...others]);
  }
}

for (const pair of Object.entries(ABBREVIATIONS)) relate(pair, "abbreviation", 0.85);
for (const line of SYNONYMS) relate(line, "synonym", 0.55);

function labelsOf({ table, comment, columns }: TableSummary): Label[] {
  const label = (kind: Label["kind"], column: string | null, text: string | null): Label[] =>
    text ? [{ kind, table, column, text }] : [];
  return [
    ...label("table", null, table),
    ...label("description", null, comment),
    ...columns.flatMap(({ column, comment, meaning }) => [
      ...label("column", column, column),
      ...label("description", column, comment),
      ...label("meaning", column, meaning && !VAGUE.has(meaning) ? meaning : null),
    ]),
  ];
}

function labelsOfNote({ table, column, description, tags }: Note): Label[] {
  return [
    { kind: "description", table, column, text: description },
    ...tags.map((text): Label => ({ kind: "tag", table, column, text })),
  ];
}

function sharesOf({ kind, text }: Label): Map<string, number> {
  if (kind === "description") return new Map(wordsIn(text).map((word) => [word, 0]));
  if (kind === "meaning") return new Map([[text.replace("-", ""), 1]]);
  const words = wordsInName(text);
  const shares = new Map(compounds(words).map((run) => [run.text, run.length / words.length]));
  return shares.set(words.join(""), 1);
}

function sentence({ kind, column, text }: Label, word: string): string {
  const subject = column === null ? "The table" : `Column "${column}"`;
  switch (kind) {
    case "table":
      return `The table is called "${text}"`;
    case "column":
      return `A column is called "${text}"`;
    case "tag":
      return `${subject} is tagged "${text}"`;
    case "description":
      return `${subject} has "${word}" in its description`;
    case "meaning":
      return `${subject} holds values of the kind "${MEANINGS[text as Meaning]}"`;
  }
}
