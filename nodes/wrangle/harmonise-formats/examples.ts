import type { Example } from "@/algorithms/programs/language";
import { SEPARATORS } from "@/algorithms/programs/learn/number-candidates";
import { readMoment, writtenIn } from "@/algorithms/programs/moments";
import { numberReader, PLAIN_READING } from "@/algorithms/programs/numbers";
import type { Tie, Tied } from "./load";
import { folded, foldedValues, type Wanted } from "./wanted";

export interface Evidence {
  /** A row each, so an input may come more than once. */
  readonly examples: readonly Example[];
  readonly from: string;
}

const MOST_EXAMPLES = 60;
/** If fewer of the paired values than this are related, the rows only agree by chance. */
const LEAST_RELATED = 0.3;
const MOST_WORDS = { value: 20, known: 6 };

/** Examples for free (Bogatu et al.): a source row and a context row that agree on one column pair their values in another. */
export function examplesFromRows({ ties }: Tied, tie: Tie, wanted: Wanted): Evidence | undefined {
  const found = wanted.bridges.flatMap(({ table, key, values }) => {
    const keys = ties.find(({ target }) => target === key);
    if (!keys) return [];
    const pairs: Example[] = [];
    for (const [row, text] of foldedValues(keys).entries()) {
      const [input, output] = [tie.values[row], values.get(text)];
      if (input && output && pairs.push({ inputs: [input], output }) === MOST_EXAMPLES) break;
    }
    const examples = pairs.filter(({ inputs: [input = ""], output }) => isRelated(input, output, wanted));
    if (examples.length < Math.max(1, LEAST_RELATED * pairs.length)) return [];
    return { examples, from: `rows of ${table} with the same ${key}` };
  });
  return found.sort((one, other) => other.examples.length - one.examples.length)[0];
}

/** Pairs each value with the known value that it holds: `14 MILL LANE` with `Mill Lane`. */
export function examplesFromValues(values: readonly string[], wanted: Wanted): Evidence {
  const examples: Example[] = [];
  for (const value of values) {
    const output = knownIn(value, wanted.spellings);
    if (output && examples.push({ inputs: [value], output }) === MOST_EXAMPLES) break;
  }
  return { examples, from: "known values that the cells hold" };
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+|\d+/gu)?.map(folded) ?? [];
}

/** The longest run of a value's words that is a known value. */
function knownIn(value: string, spellings: ReadonlyMap<string, string>): string | undefined {
  const words =
    value
      .match(/[\p{L}\p{M}\d]+/gu)
      ?.slice(0, MOST_WORDS.value)
      .map(folded) ?? [];
  let longest = "";
  for (let first = 0; first < words.length; first++) {
    let run = "";
    for (const word of words.slice(first, first + MOST_WORDS.known)) {
      run += word;
      if (run.length > longest.length && spellings.has(run)) longest = run;
    }
  }
  return longest.length > 2 ? spellings.get(longest) : undefined;
}

const NUMBER_READERS = SEPARATORS.flatMap(({ item }) =>
  [1, -1].map((nth) => numberReader({ ...PLAIN_READING, ...item, nth })),
);
const DATE_READINGS = (["dmy", "mdy", "ymd"] as const).map(writtenIn).concat({ kind: "serial" }, { kind: "unix" });

/** Whether one could be the other in another format. If not, the two rows disagree on the fact, and teach nothing. */
function isRelated(input: string, output: string, { form }: Wanted): boolean {
  if (input === output) return true;
  if (form?.kind === "number") {
    const wanted = numberReader(form.reading)(output);
    return NUMBER_READERS.some((read) => {
      const number = read(input);
      const power = Math.log10(number / wanted);
      return number === wanted || Math.abs(power - Math.round(power)) < 1e-3;
    });
  }
  if (form?.kind === "moment") {
    const wanted = readMoment(output, form.reading);
    return DATE_READINGS.some((reading) => {
      const moment = readMoment(input, reading);
      return (
        moment &&
        wanted &&
        (["year", "month", "day", "second"] as const).every(
          (part) => Number.isNaN(wanted[part]) || wanted[part] === moment[part],
        )
      );
    });
  }
  const text = folded(input);
  const words = wordsOf(output);
  const held = words.filter((word) => text.includes(word.replace(/^0+/, "")));
  // A constant, such as a country's dialling code, may be the smaller part of an output.
  return held.join("").length >= 0.7 * words.join("").length;
}
