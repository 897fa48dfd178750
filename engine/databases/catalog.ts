import type { ListedTable, Remote } from "./remote";

/** The start of the name of every table that Sluice keeps for itself in a user's database. */
export const OWN_PREFIX = "_sluice_";

/** The user's tables and views in a schema, by name. */
export async function userTables(remote: Remote, schema: string): Promise<ListedTable[]> {
  const all = await remote.tables(schema);
  return all.filter(({ name }) => !name.startsWith(OWN_PREFIX)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The one with exactly this name, or else the only one that differs from it in letter case. */
export function findNamed<T extends { readonly name: string }>(all: readonly T[], name: string): T | undefined {
  const alike = all.filter((other) => other.name.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : alike.find((other) => other.name === name);
}
