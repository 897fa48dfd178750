import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { UserError } from "@/core/errors";
import { exactPattern } from "@/core/file-names";
import { quotedList } from "@/core/words";
import { unlessMissing } from "@/engine/atomic";
import { catalogueNodes, databaseSource, FOLDER, type Source, TABLES } from "@/server/catalogue/sources";
import { runBuiltIn } from "../run/built-in";
import type { Findings } from "../run/findings";

export interface CatalogueOptions {
  readonly workspace?: string;
  readonly connection?: string;
  readonly json?: boolean;
}

/** Runs the catalogue's pipeline up to one node, sharing results, notes and decisions with a studio on the same folder. */
export async function runCatalogue(
  path: string,
  upTo: string,
  { workspace, connection }: CatalogueOptions,
  show: (findings: Findings) => Promise<void>,
): Promise<number> {
  const isFile = connection === undefined && (await unlessMissing(stat(path)))?.isFile();
  const whole = connection === undefined ? FOLDER : databaseSource(connection);
  // A folder's reader gives every sheet of a workbook, where a file's gives one.
  const config = { path: ".", include: [exactPattern(basename(path))] };
  const source: Source = isFile ? { ...whole, reader: { ...whole.reader, config } } : whole;
  const nodes = catalogueNodes(source).filter(({ id }) => id === TABLES || id === upTo);
  return runBuiltIn({ name: source.project, folder: isFile ? dirname(path) : path, workspace, nodes }, show);
}

/** The table that a user means, who may have typed it in another letter case. */
export function tableNamed(wanted: string, names: readonly string[]): string {
  const name =
    names.find((name) => name === wanted) ?? names.find((name) => name.toLowerCase() === wanted.toLowerCase());
  if (name === undefined) throw new UserError(`There is no table "${wanted}". There are ${quotedList(names, 12)}.`);
  return name;
}
