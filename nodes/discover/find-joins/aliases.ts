import { abbreviates } from "@/algorithms/abbreviation";
import { fold } from "../fold";
import { filed } from "../graph/neighbours";
import type { ColumnProfile } from "../profile/report";
import { containmentOf, type Link, type Pair } from "./link";
import { describesOwnRow, nameEvidence } from "./name-evidence";

const MOST_VALUES = 500;
const MOST_KEYS = 2000;
const CLEARLY_NAMED = 0.6;
const LEAST_UNNAMED = 0.2;
/** When the first few values stand for nothing, the rest are not tried. */
const PATIENCE = 8;

/** The share of its values that a key must hold as they stand, for the rest to be tried as abbreviations; if they ever are. */
export function shareForAliases(pair: Pair, isCertain = false): number | undefined {
  const { own, referenced } = pair;
  const isWords = ({ type, whole, prefix }: ColumnProfile): boolean => type === "VARCHAR" && !whole && prefix === "";
  const [values, key] = [own.column.profile, referenced.column.profile];
  if (!isWords(values) || !isWords(key) || values.distinct > MOST_VALUES || key.distinct > MOST_KEYS) return undefined;
  if (isCertain) return 0;
  if (own.column.table === referenced.column.table && describesOwnRow(own.column)) return undefined;
  return nameEvidence(pair) >= CLEARLY_NAMED ? 0 : LEAST_UNNAMED;
}

/** The link with each value that abbreviates exactly one key, or spells one out, counted as that key. */
export function aliasedLink(link: Link, isCertain = false): Link | undefined {
  const [pair] = link.pairs;
  const share = containmentOf(link);
  if (share === 1 || share < (shareForAliases(pair, isCertain) ?? 1)) return undefined;

  const [own, key] = [pair.own.column.profile, pair.referenced.column.profile];
  const known = new Set(key.values.map(fold));
  const byInitial = filed(key.values, (value) => [fold(value)[0]]);
  const aliases: [string, string][] = [];
  let missed = 0;
  for (const value of own.values) {
    const form = fold(value);
    if (form === "" || known.has(form)) continue;
    const meant = (byInitial.get(form[0]) ?? []).filter(
      (other) => abbreviates(value, other) || abbreviates(other, value),
    );
    if (meant.length === 1) aliases.push([value, meant[0] ?? ""]);
    else if (++missed >= PATIENCE + aliases.length) return undefined;
  }
  if (aliases.length === 0 || aliases.length < missed) return undefined;
  return { ...link, shared: Math.min(link.size, link.shared + aliases.length), comparison: "abbreviation", aliases };
}
