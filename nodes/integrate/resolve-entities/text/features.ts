import type { Span } from "@/algorithms/shared-arrays";
import { gramCosine, readsGrams, wordRarity } from "../compare/grams";
import { hasDigit, hasWord, isFound, wordEnd } from "../compare/words";
import { SPACE } from "../records/normalise";
import { at, type Field, MISSING, type Pairs, type Records } from "../records/records";
import { subjectOf } from "../records/subject";
import { embeddedCosine, embedRecords } from "./embedding";
import { isOptional } from "./optional-words";
import { recordVectors, type Vectors, vectorCosine } from "./vectors";

/** What the text learner knows of a table. */
export interface Corpus {
  readonly vectors: Vectors;
  readonly embedding: Int8Array;
  /** The field whose words are looked at one by one. */
  readonly headline: number;
}

/** Each feature runs from 0 to 1, and is about 0 for two records picked at random. */
export const FEATURES = [
  "All the text",
  "Learned vectors",
  "Wording",
  "Words of the briefer",
  "Words of the fuller",
  "First word",
  "Same model number",
  "Like model number",
  "Other model number",
  "Other numbers",
  "Other rare words",
  "A word that only one has",
] as const;

const ALL_TEXT = FEATURES.indexOf("All the text");
const VECTORS = FEATURES.indexOf("Learned vectors");
const WORDING = FEATURES.indexOf("Wording");
const BRIEFER = FEATURES.indexOf("Words of the briefer");
const FULLER = FEATURES.indexOf("Words of the fuller");
const FIRST_WORD = FEATURES.indexOf("First word");
const SAME_MODEL = FEATURES.indexOf("Same model number");
const LIKE_MODEL = FEATURES.indexOf("Like model number");
const OTHER_MODEL = FEATURES.indexOf("Other model number");
const OTHER_NUMBERS = FEATURES.indexOf("Other numbers");
const OTHER_WORDS = FEATURES.indexOf("Other rare words");
const SPARE_WORD = FEATURES.indexOf("A word that only one has");

/** The field of free text that says most about what a record is; -1 if there is none. */
export function headlineOf(records: Records): number {
  const { lead } = subjectOf(records);
  return lead >= 0 && readsGrams(at(records.fields, lead)) ? lead : records.fields.findIndex(readsGrams);
}

export function corpusOf(records: Records, vectors: Vectors = recordVectors(records)): Corpus {
  return { vectors, embedding: embedRecords(vectors), headline: headlineOf(records) };
}

/** Features are stored as bytes. */
export const FULL = 255;

export interface FeatureTask extends Span {
  readonly records: Records;
  readonly corpus: Corpus;
  readonly pairs: Pairs;
  /** Takes the features of pair `p` from `p * FEATURES.length`. */
  readonly features: Uint8Array;
  /** Two for each pair: which words of the one headline the other has, a bit each, or 0 to have them looked for. */
  readonly alignments?: Int32Array;
}

/** What one record's headline has that the other record has too, or lacks. */
class Side {
  alignment = 0;
  found = 0;
  rarestLost = 0;
  /** The same, leaving out words that can be dropped from a name. */
  rarestNeeded = 0;
  firstFound = 0;
  lostNumber = 0;
  hasModel = 0;
  sameModel = 0;
  likeModel = 0;
}

const SHORTEST_MODEL = 4;
/** A model number of this length is proof enough; a shorter one may be a size or a year. */
const TELLING_MODEL = 7;
/** In a name of up to this many characters, a slip makes another name: `Felix` and `Fenix`. */
const BRIEF = 7;
const MOST_WORDS = 40;
/** An alignment has a bit for so many words, and then one that says that it has been made. */
const WORDS_ALIGNED = 30;
const ALIGNED = 1 << WORDS_ALIGNED;

export function describeSpan({ records, corpus, pairs, features, alignments, from, to }: FeatureTask): void {
  const headline = records.fields[corpus.headline];
  const searched = records.fields.filter(({ comparison }) =>
    ["words", "passage", "code", "spelling"].includes(comparison),
  );
  const [x, y] = [new Side(), new Side()];
  const row = new Float64Array(FEATURES.length);
  for (let pair = from; pair < to; pair++) {
    const a = pairs.left[pair] ?? 0;
    const b = pairs.right[pair] ?? 0;
    row.fill(0);
    row[ALL_TEXT] = vectorCosine(corpus.vectors, a, b);
    row[VECTORS] = Math.max(0, embeddedCosine(corpus.embedding, a, b));
    if (headline && headline.values[a] !== MISSING && headline.values[b] !== MISSING) {
      row[WORDING] = gramCosine(headline, headline.values[a] ?? 0, headline.values[b] ?? 0);
      x.alignment = alignments?.[2 * pair] ?? 0;
      y.alignment = alignments?.[2 * pair + 1] ?? 0;
      readSide(x, headline, searched, a, b);
      readSide(y, headline, searched, b, a);
      if (alignments) {
        alignments[2 * pair] = x.alignment;
        alignments[2 * pair + 1] = y.alignment;
      }
      row[BRIEFER] = Math.max(x.found, y.found);
      row[FULLER] = Math.min(x.found, y.found);
      row[FIRST_WORD] = (x.firstFound + y.firstFound) / 2;
      row[SAME_MODEL] = (x.sameModel + y.sameModel) / 2;
      row[LIKE_MODEL] = Math.max(x.likeModel, y.likeModel);
      row[OTHER_MODEL] = x.sameModel + y.sameModel === 0 ? Math.min(x.hasModel, y.hasModel) : 0;
      row[OTHER_NUMBERS] = x.lostNumber * y.lostNumber;
      row[OTHER_WORDS] = Math.min(x.rarestLost, y.rarestLost);
      row[SPARE_WORD] = Math.max(x.rarestNeeded, y.rarestNeeded);
    }
    for (let feature = 0; feature < row.length; feature++)
      features[pair * row.length + feature] = Math.round(FULL * Math.min(1, row[feature] ?? 0));
  }
}

function readSide(side: Side, headline: Field, searched: readonly Field[], record: number, other: number): void {
  const { chars, starts, values } = headline;
  const [value, theirs] = [values[record] ?? 0, values[other] ?? 0];
  const to = starts[value + 1] ?? 0;
  const isBrief = Math.min(to - (starts[value] ?? 0), (starts[theirs + 1] ?? 0) - (starts[theirs] ?? 0)) <= BRIEF;
  let all = 0;
  side.found =
    side.rarestLost =
    side.rarestNeeded =
    side.lostNumber =
    side.hasModel =
    side.sameModel =
    side.likeModel =
      0;
  for (let start = starts[value] ?? 0, end = 0, words = 0; start < to && words < MOST_WORDS; start = end + 1, words++) {
    end = wordEnd(chars, start, to);
    const isNumber = hasDigit(chars, start, end);
    const rarity = wordRarity(headline, start, end);
    const bit = words < WORDS_ALIGNED ? 1 << words : 0;
    let found =
      bit && side.alignment & ALIGNED
        ? (side.alignment & bit) !== 0
        : isFound(chars, start, end, starts[theirs] ?? 0, starts[theirs + 1] ?? 0, isNumber);
    if (found) side.alignment |= bit;
    if (isNumber && end - start >= SHORTEST_MODEL) {
      const telling = rarity * Math.min(1, (end - start) / TELLING_MODEL);
      const likeness = modelLikeness(chars, start, end, searched, other);
      side.hasModel = Math.max(side.hasModel, telling);
      side.likeModel = Math.max(side.likeModel, telling * likeness);
      if (likeness === 1) side.sameModel = Math.max(side.sameModel, telling);
      found ||= likeness === 1;
    }
    if (words === 0) side.firstFound = Number(found);
    all += rarity ** 2;
    const isLacking = isBrief ? !hasWord(chars, start, end, starts[theirs] ?? 0, starts[theirs + 1] ?? 0) : !found;
    if (isLacking && !isOptional(chars, start, end)) side.rarestNeeded = Math.max(side.rarestNeeded, rarity);
    if (found) side.found += rarity ** 2;
    else if (isNumber) side.lostNumber = 1;
    else side.rarestLost = Math.max(side.rarestLost, rarity);
  }
  side.found /= all || 1;
  side.alignment |= ALIGNED;
}

/** The largest share of a model number that stands, in one piece, anywhere in another record. */
function modelLikeness(model: Uint16Array, from: number, to: number, fields: readonly Field[], record: number): number {
  let longest = 0;
  for (const { chars, starts, values } of fields) {
    const value = values[record] ?? MISSING;
    const end = starts[value + 1] ?? 0;
    for (let start = starts[value] ?? 0; start < end; start++) {
      const char = chars[start];
      for (let skipped = 0; skipped < 3 && to - from - skipped > longest; skipped++) {
        if (char !== model[from + skipped]) continue;
        let next = from + skipped;
        for (let place = start; place < end && next < to; place++) {
          if (chars[place] === model[next]) next++;
          else if (chars[place] !== SPACE) break;
        }
        longest = Math.max(longest, next - from - skipped);
      }
    }
  }
  return longest < SHORTEST_MODEL ? 0 : longest / (to - from);
}
