import { join } from "node:path";
import { messageOf, PassingFault, UserError } from "@/core/errors";
import { extensionOf } from "@/core/file-names";
import { digestText } from "@/engine/digest";
import { accessFault } from "@/engine/list-folder";
import { definePart, type RunContext } from "@/engine/runner";
import type { Session } from "@/engine/session";
import { dataFault } from "../../read/faults";
import { openFile } from "../../read/formats/open-file";
import { LINE_END } from "../../read/formats/text";
import { FORMAT_OF_EXTENSION } from "../../read/settings";
import { dropStaged } from "../../read/staging";
import { type FoundFile, isSystemFault, type Tree, typeOf } from "./crawl";
import { commonWords, TEXT_READERS } from "./documents";
import type { FileKind } from "./report";

/** What a file is about: a document's words, or a table's column names, each with its count. */
export type Content = { readonly kind: FileKind; readonly terms: readonly (readonly [string, number])[] };
type Reading = Content | { readonly reason: string };

/** About how many files are read, and cached, together. */
const BUNDLE = 200;

export const readBundle = definePart({
  name: "bundle",
  batchSize: 10,
  async run({ root, files }: { root: string; files: readonly FoundFile[] }, bench): Promise<Reading[]> {
    const readings: Reading[] = [];
    bench.progress(`Reading ${files[0]?.file}`);
    for (const found of files) {
      readings.push(await contentOf(root, found, bench).catch((error: unknown) => asReason(error, found.file)));
      bench.signal.throwIfAborted();
      await dropStaged(bench);
    }
    return readings;
  },
});

/** By file, for each document and table. */
export async function readContents(
  { root, files }: Tree,
  { parts }: Pick<RunContext, "parts">,
): Promise<Map<string, Reading>> {
  const known = files.filter(({ file }) => TEXT_READERS.has(typeOf(file)) || isTableType(file));
  const readings = (
    await parts(
      readBundle,
      bundled(known).map((bundle) => ({ root, files: bundle })),
    )
  ).flat();
  return new Map(known.map(({ file }, index) => [file, readings[index] as Reading]));
}

/** A bundle ends at a name that hashes so, not at a count, so that a new file changes only its own. */
function bundled(files: readonly FoundFile[]): FoundFile[][] {
  const bundles: FoundFile[][] = [[]];
  for (const found of files) {
    bundles.at(-1)?.push(found);
    if (Number.parseInt(digestText(found.file).slice(0, 8), 16) % BUNDLE === 0) bundles.push([]);
  }
  return bundles.filter((bundle) => bundle.length > 0);
}

function isTableType(file: string): boolean {
  return Object.hasOwn(FORMAT_OF_EXTENSION, extensionOf(file));
}

async function contentOf(root: string, { file, bytes }: FoundFile, session: Session): Promise<Content> {
  if (bytes === 0) throw new UserError("It is empty.");
  const path = join(root, file);
  const text = await TEXT_READERS.get(typeOf(file))?.(path);
  if (text === undefined || (isTableType(file) && isDelimited(text))) {
    const names = await columnNames({ name: file, path }, session);
    if (names.length === 0) throw new UserError("It has no column names.");
    return { kind: "table", terms: names.map((name) => [name, 1]) };
  }
  const terms = commonWords(text);
  if (terms.length === 0) throw new UserError("No words were found in it. It may be a scan.");
  return { kind: "document", terms };
}

/** Many systems export tables as `.txt`. The lines of prose do not each have the same number of some separator. */
function isDelimited(text: string): boolean {
  const lines = text.split(LINE_END, 12).filter((line) => line.trim() !== "");
  return (
    lines.length >= 3 &&
    [/\t/, /;(?! )/, /\|/, /,(?! )/].some((separator) => {
      const widths = lines.slice(0, 10).map((line) => line.trimStart().split(separator).length);
      return widths.every((width) => width > 1 && width === widths[0]);
    })
  );
}

/** Those of all the file's visible sheets. */
async function columnNames(file: { name: string; path: string }, session: Session): Promise<string[]> {
  const names = new Set<string>();
  for (const sheet of await openFile(file, undefined, session)) {
    if (sheet.hidden) continue;
    const header =
      (await sheet.header?.()) ?? (await sheet.extract({ types: "text" }))?.columns.map(({ name }) => name);
    for (const name of header ?? []) if (name.trim()) names.add(name.trim());
  }
  return [...names];
}

/** One odd file must not fail a whole tree. A fault of the machine does, since as a reason it would be cached. */
function asReason(error: unknown, file: string): Reading {
  const reason = accessFault(error) ?? dataFault(error)?.message;
  if (reason !== undefined) return { reason };
  if (isSystemFault(error))
    throw new PassingFault(`"${file}" could not be read: ${messageOf(error)}`, { cause: error });
  return { reason: `It could not be parsed: ${messageOf(error).slice(0, 200)}` };
}
