import { posix } from "node:path";
import { UserError } from "@/core/errors";
import { exactPattern } from "@/core/file-names";
import { UPLOADS } from "@/core/uploads";
import type { Connector } from "./graph";

// How a file is read or written travels in the literal `dl:settings`, as JSON. A source's are those of `read-folder`.

export type Config = Readonly<Record<string, unknown>>;

/** These say where the files are and which to take, and an import chooses that anew. */
const OF_THE_PLACE = ["path", "include", "exclude"];

/** The connector that carries some settings. */
export function carrying(config: Config): Connector {
  const carried = portable(config);
  return Object.keys(carried).length > 0 ? { settings: JSON.stringify(carried) } : {};
}

/** The settings that a literal carries. The node that gets them checks them. */
export function carriedBy(subject: string, text = "{}"): Config {
  try {
    const config: unknown = JSON.parse(text);
    if (config?.constructor === Object) return portable(config as Config);
  } catch {}
  throw new UserError(`${subject} has a dl:settings that is not a JSON object.`);
}

/** The settings of `read-file`, as those with which `read-folder` reads that table alike. */
export function asFolderSettings(table: string, { path, name, key, series, dateColumn, ...overrides }: Config): Config {
  const pattern = posix.basename(String(path).replace(UPLOADS, ""));
  const file = series ? pattern : name === undefined ? exactPattern(pattern) : `${exactPattern(table)}.*`;
  return {
    keys: key === undefined ? undefined : { [table]: key },
    series: series ? [{ name: table, pattern, mode: series, dateColumn }] : undefined,
    files: Object.keys(overrides).length > 0 ? [{ file, ...overrides }] : undefined,
  };
}

function portable(config: Config): Config {
  return Object.fromEntries(
    Object.entries(config).filter(([name, value]) => value !== undefined && !OF_THE_PLACE.includes(name)),
  );
}
