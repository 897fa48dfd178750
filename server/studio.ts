import type { Reach } from "@/core/job";
import type { Catalog } from "@/core/node";
import type { Visitor } from "@/core/people";
import { extendCatalog, installPlugIns } from "@/engine/plug-ins/install";
import type { Store } from "@/engine/store";
import { readStudioConfig, type StudioConfig, studioReach } from "@/engine/studio-config";
import { Workspace } from "@/engine/workspace";
import { catalog } from "@/nodes/specs";
import { connect, type Db } from "@/prisma/client";
import { nudgeRuns } from "@/prisma/runs";
import { visitorIn } from "./access/visitor";
import { processWide } from "./process-wide";

export interface SharedStudio {
  readonly config: StudioConfig;
  readonly workspace: Workspace;
  readonly store: Store;
  readonly db: Db;
  readonly catalog: Catalog;
  reach(projectId: string): Reach;
}

/** What every route works with: the studio, and who is asking. */
export interface Studio extends SharedStudio, Visitor {}

export function openStudio(config: StudioConfig): SharedStudio {
  const workspace = new Workspace(config.workspace);
  installPlugIns(processWide.sluicePlugIns ?? []);
  extendCatalog(catalog);
  return {
    config,
    workspace,
    store: workspace.store,
    db: connect(workspace.databaseFile),
    catalog,
    reach: studioReach(config),
  };
}

let opened: SharedStudio | undefined;

/** The studio that this web server was started for. Its routes share one connection. */
export function currentStudio(): SharedStudio {
  opened ??= openStudio(readStudioConfig());
  if (!processWide.sluiceDb) {
    processWide.sluiceDb = opened.db;
    // The web server before this one may have died between saving a round's last answer and saying so.
    nudgeRuns(opened.db).catch(console.error);
  }
  return { ...opened, db: processWide.sluiceDb };
}

/** The studio as the sender of a request has it. */
export function studioFor({ headers }: { readonly headers: Pick<Headers, "get"> }): Studio {
  return { ...currentStudio(), ...visitorIn(headers) };
}
