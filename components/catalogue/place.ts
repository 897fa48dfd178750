import { useSearchParams } from "next/navigation";

const DEFAULTS = {
  source: "folder",
  view: "tables",
  /** The search. */
  q: "",
  table: "",
  tab: "columns",
  /** A column, and a word that the rows are narrowed to in it. */
  column: "",
  word: "",
  /** The table that the graph is drawn around. */
  around: "",
  from: "",
  to: "",
};

export type Place = Readonly<typeof DEFAULTS>;

export type Go = (changes: Partial<Place>, how?: "push" | "replace") => void;

function placeIn(params: Pick<URLSearchParams, "get">): Place {
  return Object.fromEntries(
    Object.entries(DEFAULTS).map(([name, usual]) => [name, params.get(name) ?? usual]),
  ) as Place;
}

const go: Go = (changes, how = "push") => {
  const place = { ...placeIn(new URLSearchParams(window.location.search)), ...changes };
  const stated = Object.entries(place).filter(([name, value]) => value !== DEFAULTS[name as keyof Place]);
  window.history[`${how}State`](null, "", `?${new URLSearchParams(stated)}`);
};

/** Where in the catalogue the person is. It lives in the page's address, so that it can be linked to. */
export function usePlace(): [Place, Go] {
  return [placeIn(useSearchParams()), go];
}

export function tablePage(table: string, more: Partial<Place> = {}): Partial<Place> {
  return { view: "tables", table, column: "", word: "", ...more };
}

export function startOf(source: string): Place {
  return { ...DEFAULTS, source };
}
