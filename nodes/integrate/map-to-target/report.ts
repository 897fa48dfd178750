export type MappingReport = {
  readonly columns: readonly {
    readonly name: string;
    readonly type: string;
    /** The sources that feed it. */
    readonly sources: readonly string[];
  }[];
  /** Source columns that feed nothing. A source's key is not listed: it stays with each row as `_key`. */
  readonly unused: readonly { readonly source: string; readonly columns: readonly string[] }[];
};
