import { appendArrays } from "@/engine/append-arrays";
import type { Database } from "@/engine/database";
import { sql } from "@/engine/sql";
import { type Claims, forEachCell, valuesOf } from "./claims";
import { REASON } from "./reasons";
import type { Strategy } from "./settings";

/** Votes that differ by less than this share are a tie. */
const TIE = 0.05;

interface Backing {
  /** By leading claim: the support for its value. */
  readonly trusted: Float64Array;
  /** By source, over all columns. */
  readonly reputation: Float64Array;
}

/** Chooses a value in each contested cell, and writes what became of each claim to the table `ballots`. */
export async function castBallots(
  db: Database,
  claims: Claims,
  leader: Int32Array,
  { trusted, reputation }: Backing,
  strategy: Strategy,
): Promise<void> {
  const agreeing = new Int32Array(leader.length);
  const rank = Int32Array.from(claims.rank);
  for (let claim = 0; claim < leader.length; claim++) {
    const value = leader[claim] ?? claim;
    agreeing[value] = (agreeing[value] ?? 0) + 1;
    rank[value] = Math.min(rank[value] ?? 1, claims.rank[claim] ?? 1);
  }
  const votes = strategy === "frequent" ? agreeing : trusted;
  const lead = (a: number, b: number): number => {
    const [x = 0, y = 0] = [votes[a], votes[b]];
    return Math.abs(x - y) > (strategy === "frequent" ? 0 : TIE * Math.max(x, y)) ? x - y : 0;
  };
  const ruledLead = (a: number, b: number): number => (rank[b] ?? 1) - (rank[a] ?? 1);
  const tieBreak = (a: number, b: number): number =>
    plausibility(claims, reputation, a, b) || (trusted[a] ?? 0) - (trusted[b] ?? 0);

  const column = (): Int32Array => new Int32Array(leader.length);
  const ballots = {
    r: claims.record,
    picked: column(),
    won: column(),
    reason: column(),
    weight: new Float32Array(leader.length),
    agreeing: column(),
  };
  forEachCell(claims, (start, end) => {
    const values = valuesOf(leader, start, end);
    const total = values.reduce((sum, value) => sum + (votes[value] ?? 0), 0);
    const [winner = start, second] = values.sort((a, b) => ruledLead(b, a) || lead(b, a) || tieBreak(b, a));

    const reasonFor = (claim: number, value: number): number => {
      if (claims.text[claim] !== claims.text[value] && (value === winner || strategy === "all")) return REASON.variant;
      if (second === undefined) return REASON.bestSpelling;
      if (strategy === "all") return REASON.combined;
      const loser = value === winner ? second : value;
      if (ruledLead(winner, loser) > 0) return value === winner ? REASON.ruled : REASON.ruledOut;
      if (lead(winner, loser) > 0) return value === winner ? REASON.voted : REASON.outvoted;
      return value === winner ? REASON.tieWon : REASON.tieLost;
    };
    for (let claim = start; claim < end; claim++) {
      const value = leader[claim] ?? claim;
      const won = value === winner || strategy === "all";
      ballots.picked[claim] = Number(won && claim === value);
      ballots.won[claim] = Number(won);
      ballots.reason[claim] = reasonFor(claim, value);
      ballots.weight[claim] = (votes[value] ?? 0) / total;
      ballots.agreeing[claim] = agreeing[value] ?? 0;
    }
  });
  await db.run(sql`drop table if exists ballots`);
  await appendArrays(db, "ballots", ballots);
}

/** Which of two equally supported values to believe. A misspelt word is rare in its column, and a truncated one short. */
function plausibility({ text, frequency, source }: Claims, reputation: Float64Array, a: number, b: number): number {
  const [x = "", y = ""] = [text[a], text[b]];
  const byUse = (frequency[a] ?? 0) - (frequency[b] ?? 0);
  const bySource = (reputation[source[a] ?? 0] ?? 0) - (reputation[source[b] ?? 0] ?? 0);
  // That a number is common says little for it.
  return (/\p{L}/u.test(x + y) ? byUse || bySource : bySource || byUse) || x.length - y.length;
}
