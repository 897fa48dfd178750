import { type Claims, forEachCell } from "./claims";

/** Only the busiest sources are checked against each other, and only in cells of a bounded size. */
const MOST_SOURCES = 256;
const MOST_CLAIMS_A_CELL = 200;
const PRIOR = 0.1;
/** The share of a copier's values that are copied. */
const COPY_RATE = 0.8;

export interface Beliefs {
  readonly leader: Int32Array;
  /** By leading claim: the probability that its value is right. */
  readonly belief: Float64Array;
  readonly accuracy: Float64Array;
  /** How many wrong values a source has to choose from, in effect. */
  readonly alternatives: number;
}

/** The probability that one of two sources copies the other, from the mistakes that they share (Dong et al., 2009). */
export class Copying {
  private readonly watched: readonly number[];
  private readonly seat: Int32Array;
  private readonly probability: Float32Array;

  constructor(
    private readonly claims: Claims,
    claimCounts: Float64Array,
  ) {
    const busiest = [...claimCounts.keys()].sort((a, b) => (claimCounts[b] ?? 0) - (claimCounts[a] ?? 0));
    this.watched = busiest.slice(0, MOST_SOURCES);
    this.seat = new Int32Array(claimCounts.length).fill(-1);
    for (const [seat, source] of this.watched.entries()) this.seat[source] = seat;
    this.probability = new Float32Array(this.watched.length ** 2);
  }

  detect({ leader, belief, accuracy, alternatives }: Beliefs): void {
    const evidence = new Float64Array(this.probability.length);
    this.forEachPair((a, b, pair) => {
      const [x, y] = [accuracy[this.claims.source[a] ?? 0] ?? 0, accuracy[this.claims.source[b] ?? 0] ?? 0];
      const right = belief[leader[a] ?? 0] ?? 0;
      const mean = (x + y) / 2;
      const ifCopied = right * mean + (1 - right) * (1 - mean);
      const ifIndependent = right * x * y + ((1 - right) * (1 - x) * (1 - y)) / alternatives;
      const ratio = 1 - COPY_RATE + (leader[a] === leader[b] ? (COPY_RATE * ifCopied) / ifIndependent : 0);
      evidence[pair] = (evidence[pair] ?? 0) + Math.log(ratio);
    });
    this.probability.set(
      evidence.map((weight) => (weight > 0 ? 1 / (1 + ((1 - PRIOR) / PRIOR) * Math.exp(-weight)) : 0)),
    );
  }

  /** For each claim, the chance that it was not copied from a more accurate source that makes the same claim. */
  independence({ leader, accuracy }: Beliefs): Float32Array {
    const chances = new Float32Array(leader.length).fill(1);
    this.forEachPair((a, b, pair) => {
      if (leader[a] !== leader[b]) return;
      const [x = 0, y = 0] = [this.claims.source[a], this.claims.source[b]];
      const follower = ((accuracy[x] ?? 0) - (accuracy[y] ?? 0) || y - x) > 0 ? b : a;
      chances[follower] = (chances[follower] ?? 1) * (1 - COPY_RATE * (this.probability[pair] ?? 0));
    });
    return chances;
  }

  likelyPairs(): { sources: [number, number]; probability: number }[] {
    const size = this.watched.length;
    return [...this.probability.keys()]
      .filter((pair) => (this.probability[pair] ?? 0) > 0.5)
      .map((pair) => ({
        sources: [this.watched[Math.floor(pair / size)] ?? 0, this.watched[pair % size] ?? 0],
        probability: this.probability[pair] ?? 0,
      }));
  }

  private forEachPair(visit: (a: number, b: number, pair: number) => void): void {
    const { claims, seat, watched } = this;
    forEachCell(claims, (start, end) => {
      if (end - start > MOST_CLAIMS_A_CELL) return;
      for (let a = start; a < end; a++) {
        const first = seat[claims.source[a] ?? 0] ?? -1;
        for (let b = a + 1; b < end && first >= 0; b++) {
          const second = seat[claims.source[b] ?? 0] ?? -1;
          if (second >= 0 && second !== first)
            visit(a, b, Math.min(first, second) * watched.length + Math.max(first, second));
        }
      }
    });
  }
}
