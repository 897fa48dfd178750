import { UserError } from "@/core/errors";
import { stemOf } from "@/core/file-names";
import { quotedList } from "@/core/words";
import type { Session } from "@/engine/session";
import type { SourceFile } from "@/engine/source-files";
import type { Extract, Sheet } from "./extract";
import { naming, SettingError } from "./faults";
import { openFile } from "./formats/open-file";
import { makeTable, type Read } from "./make-table";
import type { ReadOptions } from "./settings";
import { dropStaged } from "./staging";

/** A sheet with less than this share of the largest one's cells is taken for a cover or for notes. */
const LEAST_SHARE = 0.25;

/** Reads the one table of a file: the stated sheet, or else the main one. */
export function readOneTable(
  file: SourceFile,
  { name, key }: { readonly name?: string; readonly key?: string },
  options: ReadOptions,
  session: Session,
): Promise<Read> {
  return naming(file.name, async () => {
    const sheets = await openFile(file, options.format, session);
    const found = await extractAll(wanted(sheets, options.sheet), () => options);
    const size = ({ rowCount, columns }: Extract): number => rowCount * columns.length;
    const largest = Math.max(...found.map(size));
    const main =
      found.find((extract) => size(extract) >= LEAST_SHARE * largest && extract.columns.length > 1) ??
      found.find((extract) => size(extract) === largest);
    if (!main) throw new UserError("It is empty.");

    const { sheet } = main.detected;
    const others = found.flatMap((extract) => (extract === main ? [] : (extract.detected.sheet ?? [])));
    const choice = `"${sheet}" was read, and not ${quotedList(others)}. Set "sheet" to read another, or use "read-folder" for all.`;
    const extract = others.length > 0 ? { ...main, warnings: [choice, ...main.warnings] } : main;
    // The name depends on the settings alone, so that the records stay the same when the file gains a sheet.
    const fullName = stemOf(file.name) + (sheet !== undefined && options.sheet ? `/${sheet}` : "");
    return makeTable(
      extract,
      { name: name ?? fullName, key, file: file.name, sheets: namesOf(sheets) },
      options,
      session,
    );
  }).finally(() => dropStaged(session));
}

/** The sheets that hold anything, each with its name among what was detected. */
export async function extractAll(
  sheets: readonly Sheet[],
  optionsFor: (sheet?: string) => ReadOptions,
): Promise<Extract[]> {
  const found: Extract[] = [];
  for (const { name, extract } of sheets) {
    const table = await extract(optionsFor(name));
    if (table) found.push({ ...table, detected: { ...table.detected, sheet: name } });
  }
  return found;
}

export function namesOf(sheets: readonly Sheet[]): string[] {
  return sheets.flatMap(({ name }) => name ?? []);
}

function wanted(sheets: readonly Sheet[], stated: string | undefined): readonly Sheet[] {
  if (stated === undefined || namesOf(sheets).length === 0) return sheets.filter(({ hidden }) => !hidden);
  const sheet = sheets.find(({ name }) => name?.toLowerCase() === stated.toLowerCase());
  if (!sheet) throw new SettingError(`It has no sheet or table "${stated}", only ${quotedList(namesOf(sheets), 12)}.`);
  return [sheet];
}
