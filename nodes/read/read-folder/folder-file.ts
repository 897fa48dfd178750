import { UserError } from "@/core/errors";
import { definePart } from "@/engine/runner";
import type { Session } from "@/engine/session";
import type { SourceFile } from "@/engine/source-files";
import type { Extract } from "../extract";
import { checkUnchanged, dataFault, naming, SettingError } from "../faults";
import { openFile } from "../formats/open-file";
import { makeTable, type Read } from "../make-table";
import { extractAll, namesOf } from "../read-tables";
import type { Skipped } from "../report";
import type { ReadOptions } from "../settings";
import { dropStaged } from "../staging";
import type { TableName } from "./lasting-names";
import type { FileSettings } from "./spec";

/** All that bears on one file, so that a change to another's settings does not have it read again. */
export type FileCall = {
  readonly file: SourceFile;
  readonly name: string;
  /** The tables that keep a name other than the one that they would get now. */
  readonly kept?: readonly TableName[];
  readonly keys: Readonly<Record<string, string>>;
  readonly options: ReadOptions;
  readonly entries: readonly FileSettings[];
};

export type Outcome = { readonly reads: readonly Read[]; readonly skipped: readonly Skipped[] };

export const folderFile = definePart({
  name: "file",
  batchSize: 200,
  async run(call: FileCall, bench): Promise<Outcome> {
    const { file } = call;
    bench.progress(`Reading ${file.name}`);
    const skipped: Skipped[] = [];
    const reads: Read[] = [];
    const orSkip = (label: string, read: () => Promise<void>): Promise<void> =>
      read().catch((error: unknown) => {
        const fault = dataFault(error);
        if (!fault || fault instanceof SettingError) throw error;
        skipped.push({ file: label, reason: fault.message });
      });
    await naming(file.name, () => orSkip(file.name, () => readSheets(call, bench, reads, orSkip)));
    await dropStaged(bench);
    await checkUnchanged(file);
    return { reads, skipped };
  },
});

export function optionsFor({ options, entries }: Pick<FileCall, "options" | "entries">, sheet?: string): ReadOptions {
  const applying = entries.filter((entry) => entry.sheet === undefined || entry.sheet === sheet);
  return Object.assign({}, options, ...applying.map(({ file: _, ...overrides }) => overrides));
}

async function readSheets(
  call: FileCall,
  session: Session,
  reads: Read[],
  orSkip: (label: string, read: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const { file, entries } = call;
  const sheets = await openFile(file, optionsFor(call).format, session);
  const labelOf = (sheet?: string): string => (sheet === undefined ? file.name : `${file.name}/${sheet}`);
  const extracts: Extract[] = [];
  for (const sheet of sheets) {
    await orSkip(labelOf(sheet.name), async () => {
      if (sheet.hidden && !entries.some((entry) => entry.sheet === sheet.name))
        throw new UserError("The sheet is hidden.");
      const [extract] = await extractAll([sheet], (name) => optionsFor(call, name));
      if (!extract) throw new UserError("It is empty.");
      if (entries.length === 0 && isProse(file.name, extract))
        throw new UserError('It looks like notes, not a table. To read it, list it in "files".');
      extracts.push(extract);
    });
  }
  if (sheets.length === 0) throw new UserError("It holds no table.");
  for (const extract of extracts) {
    const { sheet } = extract.detected;
    const name =
      call.kept?.find((kept) => kept.sheet === sheet)?.name ??
      (extracts.length > 1 ? `${call.name}/${sheet}` : call.name);
    const identity = {
      name,
      key: Object.hasOwn(call.keys, name) ? call.keys[name] : undefined,
      file: file.name,
      sheets: namesOf(sheets),
    };
    await orSkip(labelOf(sheet), async () => {
      reads.push(await makeTable(extract, identity, optionsFor(call, sheet), session));
    });
  }
}

function isProse(file: string, { columns, rowCount, rejects, rawLines }: Extract): boolean {
  if (!/\.txt$/i.test(file)) return false;
  const hasSentences = rawLines.some(({ text }) => text.split(" ").length > 5);
  return (
    (columns.length === 1 && (hasSentences || /readme|licen[cs]e/i.test(file))) || (rejects?.count ?? 0) > rowCount
  );
}
