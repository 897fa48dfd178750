export type SettingPath = readonly (string | number)[];

/** A reason why a pipeline cannot run as it stands. */
export interface Problem {
  /** The node's id; inside a subnetwork, its path, such as `clean/trim`. */
  readonly node?: string;
  readonly setting?: SettingPath;
  readonly message: string;
  /** Set when the setting names a column that its input lacks, so that the studio can offer a remap. */
  readonly missingColumn?: { readonly name: string; readonly available: readonly string[] };
}

export function describeProblem({ node, setting, message }: Problem): string {
  const place = [node && `Node "${node}"`, setting?.length && `setting "${setting.join(".")}"`].filter(Boolean);
  return place.length ? `${place.join(", ")}: ${message}` : message;
}
