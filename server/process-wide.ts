import type { LoadedPlugIn } from "@/engine/plug-ins/install";
import type { Db } from "@/prisma/client";
import type { Catalogue } from "./catalogue/catalogue";

/** What the web server's bundles share: Next loads a module once for each route, and can import no plug-in itself. */
export const processWide = globalThis as {
  sluiceCatalogues?: Map<string, Promise<Catalogue>>;
  sluiceDb?: Db;
  sluicePlugIns?: readonly LoadedPlugIn[];
};
