import type { Lab } from "./lab";
import type { Variation } from "./sample";

/** Two agents and a table of crime ranks, with the target and the matches. */
export async function homes({ table, name }: Variation, lab: Lab) {
  const north = await table("north", [
    { code: "LS1 1AA", cost: 200 },
    { code: "LS2 2BB", cost: 150 },
    { code: "LS1 1AA", cost: null },
  ]);
  const south = await table("south", [{ zip: "BN1 3CC", asking: 400 }]);
  const crime = await table("crime", [
    { pcd: "LS1 1AA", rank: 7 },
    { pcd: "LS2 2BB", rank: 9 },
  ]);
  const target = await table("target", [{ postcode: "YO1 9ZZ", price: 100, crime: 1 }]);
  const feeds =
    "north code postcode,north cost price,south zip postcode,south asking price,crime pcd postcode,crime rank crime";
  const matches = await lab.table(
    "matches",
    feeds.split(",").map((feed) => {
      const [source, column, wanted] = feed.split(" ");
      return { source, source_column: name(column), target_column: name(wanted) };
    }),
  );
  return { sources: [north, south, crime], target, matches };
}
