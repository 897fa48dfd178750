/** What people have written about a table, or about one of its columns. */
export type Note = {
  readonly table: string;
  readonly column: string | null;
  readonly description: string;
  readonly tags: readonly string[];
};
