/** `count(1, "row")` is "1 row"; `count(1200, "entity", "entities")` is "1,200 entities". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? singular : plural}`;
}

/** Names for a sentence: `"a", "b" and 3 more`. */
export function quotedList(names: readonly string[], most = 6): string {
  const shown = names.slice(0, most).map((name) => `"${name}"`);
  if (names.length > most) shown.push(`${names.length - most} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}
