import { shorteningOf } from "@/algorithms/abbreviation";
import { type ColumnNode, distinctiveness, isSerial, sharedValues, type ValueSet } from "../graph/columns";
import { aliasedLink, shareForAliases } from "./aliases";
import type { KeyIndex } from "./key-index";
import { containmentOf, dropsPrefix, type Link, type Pair, referencedColumn } from "./link";
import { isLeadKey, isOwnKey, nameEvidence, roleEvidence } from "./name-evidence";

/** For each column, the large keys that were found to hold some of its values, with the share of them. */
export type Probed = ReadonlyMap<ColumnNode, ReadonlyMap<ColumnNode, number>>;

export const NAMED = 0.4;
/** With fewer hashes in common to go by, a sample says nothing of containment. */
const TELLING_SAMPLE = 20;
/** An estimate is given the benefit of the doubt down to this share of what is asked. */
const SLACK = 0.7;

/** The keys that hold enough of a column's values, each compared in the way that finds the most. */
export function singleLinks(column: ColumnNode, index: KeyIndex, probed: Probed, least: number): Link[] {
  const [plain] = column.sets;
  if (!plain || column.profile.meaning === "prose") return [];
  const held = probed.get(column);
  const pairs: Pair[] = [
    ...[...index.byName(column)].flatMap((key) => pairings(column, key)).filter(isLikely),
    ...column.sets.flatMap((own) =>
      isSerial(own) && own !== plain ? [] : index.byValues(own).map((referenced) => ({ own, referenced })),
    ),
    ...[...index.byRange(plain), ...[...(held?.keys() ?? [])].map(({ sets }) => sets[0] as ValueSet)].map(
      (referenced) => ({ own: plain, referenced }),
    ),
  ];
  const best = new Map<ColumnNode, Link>();
  for (const pair of pairs.filter(isComparable)) {
    const known = best.get(pair.referenced.column);
    if (known && containmentOf(known) === 1 && !known.isEstimate) continue;
    if (isOutOfReach(pair, least)) continue;
    const telling = Math.min(SLACK * least, shareForAliases(pair) ?? 1);
    const link = linkOf(pair, held?.get(pair.referenced.column), telling);
    if (!known || link.shared > known.shared) best.set(pair.referenced.column, link);
  }
  const links = [...best.values()]
    .map((link) => aliasedLink(link) ?? link)
    .filter((link) => containmentOf(link) >= least * (link.isEstimate ? SLACK : 1));
  // Values that are found as they stand, and not by chance, need no prefix dropped.
  const isFound = links.some(
    (link) =>
      !dropsPrefix(link) &&
      distinctiveness(link.pairs[0].own, link.pairs[0].referenced, link.shared) > 0.5 &&
      !column.isKey,
  );
  return links.filter(
    (link) => !dropsPrefix(link) || !(isFound || (column.isKey && referencedColumn(link).table === column.table)),
  );
}

function isLikely(pair: Pair): boolean {
  const [column, key] = [pair.own.column, pair.referenced.column];
  return (key.table === column.table && isLeadKey(key)) || nameEvidence(pair) >= NAMED || roleEvidence(pair) > 0;
}

/** A key with far fewer values cannot hold the column's, unless several spellings stand for each. */
function isOutOfReach({ own, referenced }: Pair, least: number): boolean {
  return own.run !== null && referenced.size < SLACK * least * own.size;
}

export function pairings(column: ColumnNode, key: ColumnNode): Pair[] {
  const pairs: Pair[] = [];
  for (const own of column.sets) for (const referenced of key.sets) pairs.push({ own, referenced });
  return pairs;
}

/** Whether these are one column in two extracts of a table, which are to be stacked rather than joined. */
export function areExtracts(a: ColumnNode, b: ColumnNode): boolean {
  if (a.profile.column !== b.profile.column || a.name.isOpaque || a.table.columns.length < 2) return false;
  const names = new Set(a.table.columns.map(({ profile }) => profile.column));
  const common = b.table.columns.filter(({ profile }) => names.has(profile.column)).length;
  return common >= 0.8 * Math.max(names.size, b.table.columns.length) && a.isKey === b.isKey;
}

function isComparable(pair: Pair): boolean {
  const { own, referenced } = pair;
  if (own.column === referenced.column) return false;
  // A table's own row numbers lie within those of every larger table.
  if (isSerial(own) && isOwnKey(own.column, nameEvidence(pair))) return false;
  if (areExtracts(own.column, referenced.column)) return false;
  if (own.prefix === "" && referenced.prefix === "") return true;
  if (own.prefix !== "" && referenced.prefix !== "") {
    // `C-17` may be `CUST-17`, but is not `ORD-17`.
    const [short = "", long = ""] = [own.prefix, referenced.prefix]
      .map((prefix) => prefix.replace(/\P{L}/gu, ""))
      .sort((a, b) => a.length - b.length);
    if (own.prefix === referenced.prefix || (short !== long && !shorteningOf(short, long))) return false;
  }
  return !isSerial(referenced) || nameEvidence(pair) >= NAMED;
}

/** `probedShare` is the share of a few of its values that a scan found in a large key. A containment below `least` may be understated. */
export function linkOf(pair: Pair, probedShare?: number, least = 0): Link {
  const { own, referenced } = pair;
  const isSampled = referenced.rate < 1 && own.size * Math.min(own.rate, referenced.rate) < TELLING_SAMPLE;
  const isPlain = own.prefix === referenced.prefix;
  const guess = isPlain && !referenced.run ? (probedShare ?? 0) : Math.max(probedShare ?? 0, shareInRange(pair));
  return {
    pairs: [pair],
    size: own.size,
    referencedSize: referenced.size,
    shared: isSampled ? guess * own.size : sharedValues(own, referenced, least * own.size),
    comparison: null,
    isEstimate: own.rate < 1 || referenced.rate < 1,
  };
}

function shareInRange({ own, referenced }: Pair): number {
  if (!own.run || !referenced.run) return own.run || referenced.run ? 0 : 1;
  const { least, greatest } = referenced.run;
  const points = (own.prefix === "" && own.column.profile.whole && own.column.profile.deciles) || [
    own.run.least,
    own.run.greatest,
  ];
  return points.filter((point) => point >= least && point <= greatest).length / points.length;
}
