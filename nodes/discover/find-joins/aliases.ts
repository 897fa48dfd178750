import { abbreviates } from "@/algorithms/abbreviation";
import { fold } from "../fold";
import { filed } from "../graph/neighbours";
import { containmentOf, dropsPrefix, type Link } from "./link";
import { describesOwnRow, nameEvidence } from "./name-evidence";

const MOST_VALUES = 500;
const MOST_KEYS = 2000;
const CLEARLY_NAMED = 0.6;
/** When the first few values stand for nothing, the rest are not tried. */
const PATIENCE = 8;

/** The link with each value that abbreviates exactly one key, or spells one out, counted as that key. */
export function aliasedLink(link: Link, isCertain = false): Link | undefined {
  const [pair] = link.pairs;
  const [own, key] = [pair.own.column.profile, pair.referenced.column.profile];
  const isWords = [own, key].every(({ type, whole, prefix }) => type === "VARCHAR" && !whole && prefix === "");
  if (!isWords || dropsPrefix(link) || own.distinct > MOST_VALUES || key.distinct > MOST_KEYS) return undefined;
  const { column } = pair.own;
  if (!isCertain && column.table === pair.referenced.column.table && describesOwnRow(column)) return undefined;
  const share = containmentOf(link);
  if (share === 1 || (share < 0.2 && !isCertain && nameEvidence(pair) < CLEARLY_NAMED)) return undefined;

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
