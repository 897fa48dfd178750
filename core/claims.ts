import type { Digest } from "./json";

/** What the database has to say about the store's contents, for clean-up. */
export interface Claims {
  /** Never removed: what decisions, entity ids, pinned nodes and open runs need. */
  readonly needed: readonly Digest[];
  /** The results in the history. They are kept while there is room, the latest first. */
  readonly results: readonly { readonly digest: Digest; readonly usedAt: number }[];
}

/** The database's part in clean-up. */
export interface Records {
  claims(): Promise<Claims>;
  /** Deletes the runs that nothing shows or needs any more, and gives the ids of those that are left. */
  prune(isStored: (result: Digest) => Promise<boolean>): Promise<ReadonlySet<string>>;
}

/** Artifacts name each other by digest, so whatever looks like one is taken for a reference. */
export function digestsIn(text: string): Digest[] {
  return text.match(/\b[0-9a-f]{64}\b/g) ?? [];
}
