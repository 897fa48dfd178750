import type { Table } from "@/core/table";
import { digestJson } from "@/engine/digest";
import type { Profile } from "./profile";
import { cosine } from "./vectors";

const PANEL_SIZE = 48;
const SOURCES_A_LOT = 64;
const MOST_EXEMPLARS = 8;
/** Above this likeness of shapes, two columns are written the same way. */
const SAME_FORMAT = 0.85;

/**
 * Parts the sources into the panel, whose sure matches help all the others, and lots of the rest. Both go by a hash of
 * the name, so one more source seldom changes more than one lot. Unusual column names get a seat first.
 */
export function seatSources(sources: readonly Table[]): { panel: Table[]; lots: Table[][] } {
  const hashes = new Map(sources.map((table) => [table, Number.parseInt(digestJson(table.name).slice(0, 8), 16)]));
  const shuffled = sources.toSorted((a, b) => (hashes.get(a) ?? 0) - (hashes.get(b) ?? 0));
  const seen = new Set<string>();
  const novel = shuffled.filter(({ columns }) => {
    const known = seen.size;
    for (const { name } of columns) seen.add(name.toLowerCase());
    return seen.size > known;
  });
  const ranked = [...new Set([...novel, ...shuffled])];
  const rest = ranked.slice(PANEL_SIZE);
  const count = 2 ** Math.ceil(Math.log2(Math.max(1, rest.length / SOURCES_A_LOT)));
  const lots = Array.from({ length: count }, (_, lot) =>
    rest.filter((table) => (hashes.get(table) ?? 0) % count === lot),
  );
  return { panel: ranked.slice(0, PANEL_SIZE), lots: lots.filter((lot) => lot.length > 0) };
}

/** A few of a target column's sure matches, surest first, that between them show its formats and then its names. */
export function chooseExemplars(sure: readonly Profile[]): Profile[] {
  const chosen: Profile[] = [];
  const isNewFormat = ({ content }: Profile): boolean =>
    chosen.every((other) => !content || !other.content || cosine(content.shapes, other.content.shapes) < SAME_FORMAT);
  const isNewName = ({ column }: Profile): boolean => chosen.every((other) => other.column !== column);
  const isFew = (): boolean => chosen.length < 3;
  for (const isWanted of [isNewFormat, isNewName, isFew]) {
    for (const profile of sure) {
      if (chosen.length < MOST_EXEMPLARS && !chosen.includes(profile) && isWanted(profile)) chosen.push(profile);
    }
  }
  return chosen;
}
