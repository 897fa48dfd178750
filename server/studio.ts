import type { Reach } from "@/core/job";
import type { Catalog } from "@/core/node";
import { currentPerson } from "@/engine/person";
import type { Store } from "@/engine/store";
import { readStudioConfig, type StudioConfig } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { connect, type Db } from "@/prisma/client";
import { nudgeRuns } from "@/prisma/runs";

/** What every route works with. */
export interface Studio {
  readonly config: StudioConfig;
  readonly workspace: Workspace;
  readonly store: Store;
  readonly db: Db;
  readonly catalog: Catalog;
  readonly person: string;
  /** Where a project's paths lead: into the studio's folder and the project's uploads, and nowhere else. */
  reach(projectId: string): Reach;
}

export function openStudio(config: StudioConfig): Studio {
  const workspace = new Workspace(config.workspace);
  return {
    config,
    workspace,
    store: workspace.store,
    db: connect(workspace.databaseFile),
    catalog,
    person: currentPerson(),
    reach: (projectId) => workspace.reach(projectId, config.folder, true),
  };
}

const shared = globalThis as { sluiceDb?: Db };
let opened: Studio | undefined;

/** The studio that this web server was started for. Next loads this module once a route, so they share a connection. */
export function currentStudio(): Studio {
  opened ??= openStudio(readStudioConfig());
  if (!shared.sluiceDb) {
    shared.sluiceDb = opened.db;
    // The web server before this one may have died between saving a round's last answer and saying so.
    nudgeRuns(opened.db).catch(console.error);
  }
  return { ...opened, db: shared.sluiceDb };
}
