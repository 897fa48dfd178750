import { count, quotedList } from "@/core/words";
import { SettingError } from "../../faults";

export const TOP = "/";

/** A place in a document, such as `/data/items`, that may hold the records; and how many values are under it. */
export interface Place {
  readonly path: string;
  readonly values: number;
}

/** The stated place, or else the one with the most values, and what to say about the rest of the document. */
export function choosePlace(
  places: readonly Place[],
  allValues: number,
  stated: string | undefined,
): { path: string; warnings: string[] } {
  const ranked = places.toSorted((a, b) => b.values - a.values);
  if (stated !== undefined) {
    const path = TOP + stated.replace(/^\/|\/$/g, "");
    if (path === TOP || places.some((place) => place.path === path)) return { path, warnings: [] };
    const known = quotedList([...ranked.map((place) => place.path), TOP]);
    throw new SettingError(`There are no records at "${stated}". Set "records" to one of ${known}.`);
  }
  const { path = TOP, values = allValues } = ranked[0] ?? {};
  const outside = count(allValues - values, "value");
  const warning = `The records were taken from "${path}", which leaves out ${outside}. To read others, set "records".`;
  return { path, warnings: values < allValues ? [warning] : [] };
}
