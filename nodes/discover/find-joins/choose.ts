import { bitsOf, clamp } from "@/algorithms/odds";
import { commonStart } from "@/algorithms/spelling";
import { filed } from "../graph/neighbours";
import type { Candidate } from "./evidence";
import { endsOf, type Link, originOf, ownColumn, referencedColumn } from "./link";
import { isLeadKey } from "./name-evidence";
import type { JoinEvidence } from "./questions";

export type Judged = Candidate & Pick<JoinEvidence, "score" | "weights">;

export interface Choice {
  readonly accepted: readonly Judged[];
  /** For each column that refers to nothing, the key that came nearest. */
  readonly runnersUp: readonly Judged[];
}

/** Takes the best first. Columns refer to one key, and of two keys that hold each other, one is the parent. */
export function choose(judged: readonly Judged[], given: readonly Link[], threshold: number): Choice {
  const origins = new Set(given.map(originOf));
  const ends = new Set(given.map(endsOf));
  const best: Judged[] = [];
  for (const { candidate } of judged
    .map((candidate) => ({ candidate, rank: rankOf(candidate) }))
    .sort((a, b) => b.rank - a.rank)) {
    const { link } = candidate;
    if (origins.has(originOf(link)) || ends.has(endsOf(link))) continue;
    origins.add(originOf(link));
    ends.add(endsOf(link));
    best.push(candidate);
  }
  const passing = best.filter(({ score }) => score >= threshold);
  const fromTable = filed([...given, ...passing.map(({ link }) => link)], (link) => [ownColumn(link).table]);
  return {
    accepted: passing.filter(({ link }) => !isCopy(link, fromTable.get(ownColumn(link).table) ?? [])),
    runnersUp: best.filter(({ score }) => score < threshold),
  };
}

/** Where two folders each hold the same schema, a table's own folder is meant. */
function rankOf({ score, link }: Judged): number {
  const [own, referenced] = [ownColumn(link).table.profile.table, referencedColumn(link).table.profile.table];
  const sharedFolders = own.slice(0, commonStart(own, referenced)).split("/").length - 1;
  return bitsOf(clamp(score, 1e-9, 1 - 1e-9)) + 2 * sharedFolders;
}

/** An order that names its customer and repeats the customer's address has one foreign key, and one copied column. */
function isCopy(link: Link, siblings: readonly Link[]): boolean {
  const key = referencedColumn(link);
  if (link.pairs.length > 1 || isLeadKey(key)) return false;
  return siblings.some((other) => {
    const lead = referencedColumn(other);
    return (
      lead.table === key.table &&
      isLeadKey(lead) &&
      Math.abs(other.size - link.size) <= 0.1 * other.size &&
      key.profile.meaning !== "identifier"
    );
  });
}
