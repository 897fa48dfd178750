import type { Row } from "./lab";

export const PLACES = [
  { zip: "02134", city: "Boston", state: "Massachusetts" },
  { zip: "01608", city: "Worcester", state: "Massachusetts" },
  { zip: "60614", city: "Chicago", state: "Illinois" },
  { zip: "61602", city: "Peoria", state: "Illinois" },
  { zip: "73301", city: "Austin", state: "Texas" },
  { zip: "75201", city: "Dallas", state: "Texas" },
  { zip: "80202", city: "Denver", state: "Colorado" },
  { zip: "97205", city: "Portland", state: "Oregon" },
];

/** Clean rows that take the places in turn, with `changes` made to some, by id. */
export function addresses(count: number, changes: Record<number, Row> = {}): Row[] {
  return Array.from({ length: count }, (_, id) => ({ id, ...PLACES[id % PLACES.length], ...changes[id] }));
}
