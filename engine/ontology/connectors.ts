import { posix } from "node:path";
import { UserError } from "@/core/errors";
import type { Catalog } from "@/core/node";
import type { PipelineNode } from "@/core/pipeline";
import { quotedList } from "@/core/words";
import { carriedBy } from "./file-settings";
import type { Connector, Source } from "./graph";

export type Unplaced = Pick<PipelineNode, "type" | "config">;

/** Where sources and zones lie, unless they name a connector. */
export interface Places {
  readonly catalog: Catalog;
  /** A folder, as the pipeline names it. With none, the workspace's raw zone. */
  readonly raw?: string;
  /** With none, the workspace's use-case zones. */
  readonly zones?: string;
  /** In lower case, the zones that were filled earlier and that no raw table is named like. */
  readonly earlier: ReadonlySet<string>;
}

/** The node that reads all the raw tables, in the way that this one is to be read. */
export function rawReader({ table, connector }: Source, { raw, zones }: Places): Unplaced {
  const reading = carriedBy(`The source "${table}"`, connector.settings);
  if (raw === undefined) return { type: "read-raw", ...(connector.settings && { config: reading }) };
  const inside = zones === undefined ? ".." : posix.relative(raw, zones);
  const exclude = inside === "" || inside.startsWith("..") ? undefined : [`${inside}/**`];
  return { type: "read-folder", config: { path: raw, ...reading, ...(exclude && { exclude }) } };
}

/** The node that reads one source; undefined for a raw table. */
export function readerOf({ name, table, connector }: Source, places: Places): Unplaced | undefined {
  const subject = `The source "${table}"`;
  if (connector.connector) return plugged("read", subject, { table, ...connector }, places);
  if (connector.connection) {
    const { connection, ...rest } = only(subject, connector, ["connection", "schema", "table", "key"]);
    return { type: "read-database", config: { connection, read: { kind: "table", table, ...rest, name } } };
  }
  only(subject, connector, ["settings"]);
  if (connector.settings || !places.earlier.has(table.toLowerCase())) return undefined;
  return places.zones === undefined
    ? { type: "read-zone", config: { name: table } }
    : { type: "read-file", config: { path: posix.join(places.zones, `${table}.csv`) } };
}

/** The node that fills a zone. `zone` may be `{table}`, for one that fills many. */
export function writerOf(zone: string, connector: Connector, places: Places): Unplaced {
  const subject = `The zone "${zone}"`;
  if (connector.connector) return plugged("write", subject, { table: zone, ...connector }, places);
  if (connector.connection) {
    const { settings, ...given } = only(subject, connector, ["connection", "schema", "table", "mode", "settings"]);
    return {
      type: "write-database",
      config: { ...carriedBy(subject, settings), table: zone, mode: "replace", ...given },
    };
  }
  const { format = "csv", storage, settings } = only(subject, connector, ["format", "storage", "settings"]);
  return places.zones === undefined
    ? { type: "zone", config: { name: zone, ...(storage && { storage: { kind: storage } }) } }
    : {
        type: "write-file",
        config: {
          path: posix.join(places.zones, `${zone}.${/^\w+$/.test(format) ? format : ""}`),
          ...carriedBy(subject, settings),
        },
      };
}

function plugged(
  verb: "read" | "write",
  subject: string,
  { connector, ...config }: Connector,
  { catalog }: Places,
): Unplaced {
  const type = `${verb}-${connector}`;
  if (catalog.get(type)?.plugIn === undefined)
    throw new UserError(`${subject} names the connector "${connector}", but no plug-in can ${verb} that.`);
  return { type, config };
}

function only(subject: string, connector: Connector, known: readonly string[]): Connector {
  const unknown = Object.keys(connector).filter((property) => !known.includes(property));
  if (unknown.length === 0) return connector;
  throw new UserError(
    `${subject} has ${quotedList(unknown.map((property) => `dl:${property}`))}, which its connector does not take.`,
  );
}
