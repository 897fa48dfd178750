import { join, relative } from "node:path";
import type { Reach } from "@/core/job";
import { Store } from "./store";

export const DEFAULT_WORKSPACE = ".sluice";

/** Where things are in a workspace: the folder that holds the database, cached results, logs, uploads and keys. */
export class Workspace {
  readonly store: Store;

  constructor(readonly root: string) {
    this.store = new Store(join(root, "store"));
  }

  get databaseFile(): string {
    return join(this.root, "sluice.db");
  }

  uploads(projectId: string): string {
    return join(this.root, "uploads", projectId);
  }

  /** What stands in for a pipeline file, for one of Sluice's own pipelines on a folder. */
  builtInFile(name: string, folder: string): string {
    return `${name}:${relative(this.root, folder)}`;
  }

  reach(projectId: string, base: string, confined: boolean): Reach {
    return { base, confined, uploads: this.uploads(projectId), workspace: this.root };
  }
}
