export type FileKind = "document" | "table";

export type Share = { readonly name: string; readonly files: number; readonly bytes: number };

export type ClusterSummary = {
  /** From 1, for the cluster that costs the score most. */
  readonly cluster: number;
  readonly kind: FileKind;
  /** Its most telling words or column names. */
  readonly topic: string;
  readonly files: number;
  readonly folders: number;
  /** The folder that holds most of it. */
  readonly home: string;
  readonly cleanliness: number;
};

export type Move = {
  readonly file: string;
  /** A folder. */
  readonly to: string;
  readonly cluster: number;
  readonly topic: string;
  readonly reason: string;
};

export type Unreadable = { readonly file: string; readonly reason: string };

/** The files of one cluster in one folder. Those of the clusters that the report does not list are under null. */
export type Patch = { readonly folder: string; readonly cluster: number | null; readonly files: number };

/** The first items of a list whose whole is an output. */
export type Excerpt<Item> = { readonly first: readonly Item[]; readonly count: number };

export type KindScore = { readonly files: number; readonly clusters: number; readonly cleanliness: number | null };

export type SwampReport = {
  /** Null if there is no document and no table. */
  readonly cleanliness: number | null;
  readonly cleanlinessAfterMoves: number | null;
  readonly files: number;
  readonly folders: number;
  readonly bytes: number;
  readonly documents: KindScore;
  readonly tables: KindScore;
  readonly byType: readonly Share[];
  readonly bySize: readonly Share[];
  readonly treemap: readonly Patch[];
  readonly clusters: Excerpt<ClusterSummary>;
  readonly moves: Excerpt<Move>;
  readonly unreadable: Excerpt<Unreadable>;
};
