/** As many as `app/globals.css` has. */
const SERIES_COLOURS = 11;

export function seriesColour(index: number): string {
  return `var(--series-${(index % SERIES_COLOURS) + 1})`;
}
