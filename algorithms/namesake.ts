/** The item of this name, or else of this name but for letter case, spaces, hyphens and underscores. */
export function namesake<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, "");
  return items.find((item) => item.name === name) ?? items.find((item) => bare(item.name) === bare(name));
}
