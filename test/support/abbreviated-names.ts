import { randomBelow } from "@/algorithms/hashing";

const ONSETS = "b br c ch cl d dr f g gr h j k l m n p ph pr qu r s sc st t th tr v w z".split(" ");
const NUCLEI = "a e i o u ea io ou".split(" ");
const CODAS = ["", "", "", "n", "r", "l", "s", "m", "nt", "ct"];

export interface AbbreviatedNames {
  readonly long: string[];
  readonly short: string[];
  /** For each short name, its long one; nothing if that is not in the list. */
  readonly truth: Map<string, string>;
}

/**
 * Names of three to five invented words, some words far commoner than others, and their abbreviations in four styles.
 * A fifth of each side has no partner.
 */
export function abbreviatedNames(count: number, seed = 1): AbbreviatedNames {
  const below = randomBelow(seed);
  const pick = (choices: readonly string[]): string => choices[below(choices.length)] ?? "";
  const syllable = (): string => pick(ONSETS) + pick(NUCLEI) + pick(CODAS);
  const vocabulary = Array.from({ length: Math.ceil(20 * Math.sqrt(count)) }, () => {
    const word = Array.from({ length: 3 + below(2) }, syllable).join("");
    const full = word.charAt(0).toUpperCase() + word.slice(1);
    const skeleton = full.charAt(0) + full.slice(1).replace(/[aeiou]/g, "");
    return { full, cut: full.slice(0, 4 + below(3)), skeleton: skeleton.slice(0, 5) };
  });

  const names = new Map<string, string>();
  const taken = new Set<string>();
  while (names.size < 1.2 * count) {
    const skewed = (): number => Math.floor(vocabulary.length * (below(1e6) / 1e6) ** 2.5);
    const words = Array.from({ length: 3 + below(3) }, () => vocabulary[skewed()] ?? []).flat();
    const cuts = words.map(({ cut }) => cut);
    const styles = [
      `${cuts.join(". ")}.`,
      words.map(({ skeleton }) => skeleton.toUpperCase()).join(" "),
      cuts.join(""),
      `${cuts.slice(0, 2).join("").toLowerCase()} ${cuts.slice(2).join(" ").toLowerCase()}`,
    ];
    const long = words.map(({ full }, at) => (at === 1 && below(3) === 0 ? `of ${full}` : full)).join(" ");
    const short = pick(styles);
    if (taken.has(long) || names.has(short)) continue;
    taken.add(long);
    names.set(short, long);
  }
  const all = [...names];
  return {
    long: all.slice(0, count).map(([, long]) => long),
    short: all.slice(-count).map(([short]) => short),
    truth: new Map(all.slice(-count, count)),
  };
}
