import { LINKING_WORDS } from "@/algorithms/spelling";
import type { Dictionary } from "./dictionary";
import { NameIndex } from "./name-index";
import type { Name } from "./names";

/** One word of a name, as the terms of the index that it may stand for. */
interface Probe {
  readonly terms: readonly number[];
  /** How many names have one of them. */
  readonly reach: number;
  readonly weight: number;
}

/** These bound the work for one name, whatever the size of the other column. */
const MOST_POSTINGS = 4000;
const MOST_SCANNED = 5;
const MOST_TERMS = 400;
const MOST_PROBES = 30;
const MOST_CANDIDATES = 8;
/** So few names with the right first letter are simply all tried. */
const SMALL_SHELF = 24;

const UNCOVERED_WORD = 3;
const UNCOVERED_SUBTITLE_WORD = 0.3;
const MARGIN = 9;

/**
 * Finds the few names that a name may be short for. Its rarest words are looked up, as everything that they can stand
 * for (prefix filtering); the names found are ranked by the weight of the words that they share, less what they have over.
 */
export class Candidates {
  private readonly index: NameIndex;
  private readonly probes = new Map<string, readonly Probe[]>();
  private readonly byInitial = new Map<string, number[]>();
  private readonly weights: Float32Array;
  private readonly lastProbe: Int32Array;
  private readonly probesOfTerm: Int32Array;
  private turn = 0;

  constructor(
    queries: readonly Name[],
    targets: readonly Name[],
    private readonly dictionary: Dictionary,
  ) {
    this.index = new NameIndex(targets, new Set(queries.flatMap(spellingsOf)));
    this.weights = new Float32Array(targets.length);
    this.lastProbe = new Int32Array(targets.length);
    this.probesOfTerm = new Int32Array(this.index.termCount);
    for (const [target, { words }] of targets.entries()) {
      const initial = initialOf(words);
      const shelf = this.byInitial.get(initial) ?? [];
      if (shelf.length <= SMALL_SHELF) this.byInitial.set(initial, [...shelf, target]);
    }
  }

  /** Places among the targets. */
  for(name: Name): number[] {
    const meanings = name.words.flatMap((_, at) =>
      this.dictionary.entriesAt(name.words, at).flatMap(({ other }) => other),
    );
    const words = [...new Set([...spellingsOf(name), ...meanings])];
    const telling = words.filter((word) => !LINKING_WORDS.has(word));
    const probes = (telling.length > 0 ? telling : words)
      .flatMap((word) => this.probesFor(word))
      .sort((a, b) => a.reach - b.reach)
      .slice(0, MOST_PROBES);
    const ranked = this.rank(this.scan(probes), probes, Math.min(telling.length - meanings.length, name.words.length));
    const shelf = this.byInitial.get(initialOf(name.words)) ?? [];
    return shelf.length > SMALL_SHELF ? ranked : [...new Set([...ranked, ...shelf])];
  }

  private probesFor(word: string): readonly Probe[] {
    let probes = this.probes.get(word);
    if (!probes) {
      const { vocabulary, acronyms } = this.index;
      const acronym = acronyms.get(word);
      const readings = [vocabulary.expansionsOf(word), acronym === undefined ? [] : [acronym]];
      const whole = readings.flat().length <= MOST_TERMS ? readings.flat() : readings[1];
      probes = [...this.probeOf(whole ?? []), ...vocabulary.piecesOf(word).flatMap((piece) => this.probesFor(piece))];
      this.probes.set(word, probes);
    }
    return probes;
  }

  private probeOf(terms: readonly number[]): Probe[] {
    const { postings, names } = this.index;
    const reach = terms.reduce((sum, term) => sum + (postings.starts[term + 1] ?? 0) - (postings.starts[term] ?? 0), 0);
    return reach === 0 ? [] : [{ terms, reach, weight: 2 + Math.log2(1 + names.length / reach) }];
  }

  /** The names that have most of the rarest probes. */
  private scan(probes: readonly Probe[]): number[] {
    const { weights, lastProbe } = this;
    const { starts, items } = this.index.postings;
    const touched: number[] = [];
    let [spent, best] = [0, 0];
    for (const { terms, reach, weight } of probes.slice(0, MOST_SCANNED)) {
      if (spent + reach > (spent === 0 ? 5 : 1) * MOST_POSTINGS) break;
      spent += reach;
      const turn = ++this.turn;
      for (const term of terms) {
        for (let at = starts[term] ?? 0, end = starts[term + 1] ?? 0; at < end; at++) {
          const target = items[at] ?? 0;
          if (lastProbe[target] === turn) continue;
          lastProbe[target] = turn;
          const before = weights[target] ?? 0;
          if (before === 0) touched.push(target);
          weights[target] = before + weight;
          if (before + weight > best) best = before + weight;
        }
      }
    }
    const leading = touched.filter((target) => (weights[target] ?? 0) >= 0.6 * best);
    for (const target of touched) weights[target] = 0;
    return leading;
  }

  private rank(targets: readonly number[], probes: readonly Probe[], wordCount: number): number[] {
    const { probesOfTerm } = this;
    const { terms, covers } = this.index;
    for (const [place, probe] of probes.entries())
      for (const term of probe.terms) probesOfTerm[term] = (probesOfTerm[term] ?? 0) | (1 << place);
    const scored: { target: number; score: number }[] = [];
    let best = Number.NEGATIVE_INFINITY;
    for (const target of targets) {
      let [met, covered, count, score] = [0, 0, 0, 0];
      for (let at = terms.starts[target] ?? 0, end = terms.starts[target + 1] ?? 0; at < end; at++) {
        const hits = probesOfTerm[terms.items[at] ?? 0] ?? 0;
        if (hits & ~met) covered |= covers[at] ?? 0;
        met |= hits;
      }
      for (; met !== 0; met &= met - 1, count++) score += probes[31 - Math.clz32(met & -met)]?.weight ?? 0;
      if (2 * count < wordCount || score < best - MARGIN) continue;
      score -= this.surplus(target, covered);
      best = Math.max(best, score);
      if (score >= best - MARGIN) scored.push({ target, score });
    }
    for (const probe of probes) for (const term of probe.terms) probesOfTerm[term] = 0;
    return scored
      .filter(({ score }) => score >= best - MARGIN)
      .sort((a, b) => b.score - a.score || a.target - b.target)
      .slice(0, MOST_CANDIDATES)
      .map(({ target }) => target);
  }

  /** The cost of a name's words that nothing covers. */
  private surplus(target: number, covered: number): number {
    const parts = this.index.names[target]?.parts ?? [];
    let [partsMet, cost] = [0, 0];
    for (let at = 0; at < parts.length; at++) if (covered & (1 << at)) partsMet |= 1 << (parts[at] ?? 0);
    const over = (this.index.substance[target] ?? 0) & ~covered;
    for (let at = 0; at < parts.length; at++)
      if (over & (1 << at)) cost += partsMet & (1 << (parts[at] ?? 0)) ? UNCOVERED_WORD : UNCOVERED_SUBTITLE_WORD;
    return cost;
  }
}

/** A name's words; and if they are all single letters, as in `U.S.A.`, the word that they make. */
function spellingsOf({ words, size }: Name): readonly string[] {
  return size === words.length && size > 1 ? [...words, words.join("")] : words;
}

function initialOf(words: readonly string[]): string {
  return (words.find((word) => !LINKING_WORDS.has(word)) ?? words[0])?.[0] ?? "";
}
