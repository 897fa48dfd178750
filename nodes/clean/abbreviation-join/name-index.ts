import { groupBy, type Lists } from "@/algorithms/lists";
import { LINKING_WORDS } from "@/algorithms/spelling";
import type { Name } from "./names";
import { Vocabulary } from "./vocabulary";

const LONGEST_ACRONYM = 10;

/** An inverted index of names. Its terms are their words, and those of their acronyms that somebody will ask for. */
export class NameIndex {
  readonly vocabulary: Vocabulary;
  readonly acronyms = new Map<string, number>();
  readonly termCount: number;
  /** For each term, the names that have it. */
  readonly postings: Lists;
  /** For each name, its terms; and beside each of those, the set of the name's words that it covers. */
  readonly terms: Lists;
  readonly covers: Int32Array;
  /** For each name, the set of its words that do more than link others. */
  readonly substance: Int32Array;

  constructor(
    readonly names: readonly Name[],
    asked: ReadonlySet<string>,
  ) {
    const ids = new Map<string, number>();
    for (const { words } of names) for (const word of words) if (!ids.has(word)) ids.set(word, ids.size);
    const starts = new Int32Array(names.length + 1);
    const [terms, covers, owners]: [number[], number[], number[]] = [[], [], []];
    for (const [owner, { words }] of names.entries()) {
      const add = (term: number, cover: number): void => {
        terms.push(term);
        covers.push(cover);
        owners.push(owner);
      };
      for (const [at, word] of words.entries()) add(ids.get(word) ?? 0, 1 << at);
      for (const [acronym, cover] of acronymsOf(words, asked)) {
        if (!this.acronyms.has(acronym)) this.acronyms.set(acronym, ids.size + this.acronyms.size);
        add(this.acronyms.get(acronym) ?? 0, cover);
      }
      starts[owner + 1] = terms.length;
    }
    this.vocabulary = new Vocabulary([...ids.keys()]);
    this.termCount = ids.size + this.acronyms.size;
    this.terms = { starts, items: Int32Array.from(terms) };
    this.covers = Int32Array.from(covers);
    const places = groupBy(this.terms.items, this.termCount);
    this.postings = { starts: places.starts, items: places.items.map((place) => owners[place] ?? 0) };
    this.substance = Int32Array.from(names, ({ words }) =>
      words.reduce((set, word, at) => (LINKING_WORDS.has(word) ? set : set | (1 << at)), 0),
    );
  }
}

/** The wanted acronyms of runs of words, with their linking words or without, each with the set of words in its run. */
function acronymsOf(words: readonly string[], wanted: ReadonlySet<string>): Map<string, number> {
  const found = new Map<string, number>();
  for (let from = 0; from < words.length - 1; from++) {
    let [all, main, cover] = ["", "", 0];
    for (let at = from; at < words.length && main.length < LONGEST_ACRONYM; at++) {
      const word = words[at] ?? "";
      all += word[0];
      cover |= 1 << at;
      if (LINKING_WORDS.has(word)) continue;
      main += word[0];
      if (main.length > 1 && wanted.has(main)) found.set(main, cover);
      if (all.length > main.length && wanted.has(all)) found.set(all, cover);
    }
  }
  return found;
}
