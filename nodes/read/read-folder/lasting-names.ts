import { grouped } from "@/algorithms/grouping";
import type { RunContext } from "@/engine/runner";
import type { Read } from "../make-table";
import { type FileCall, folderFile, type Outcome } from "./folder-file";

/** What a file, or one of its sheets, was called when it was first read. */
export type TableName = { readonly file: string; readonly sheet?: string; readonly name: string };

/**
 * Reads files, whose tables keep the names that they had. A name is the `_source` under which records' answers and ids
 * are filed, so it must outlast a workbook's gaining a sheet, or `crm.xlsx` arriving beside `crm.csv`.
 */
export async function readUnderLastingNames(
  context: Pick<RunContext, "parts" | "log">,
  calls: readonly FileCall[],
  earlier: readonly TableName[],
  keysOf: (table: string) => FileCall["keys"],
): Promise<{ outcomes: Outcome[]; names: TableName[] }> {
  const known = grouped(earlier, ({ file }) => file);
  const outcomes = await context.parts(folderFile, calls);
  // Only these are read a second time, so that the others' cached results do not depend on what is remembered.
  const drifted = calls.flatMap((call, index) => {
    const kept = (outcomes[index]?.reads ?? []).map(nameOf).flatMap(({ file, sheet, name }) => {
      const first = known.get(file)?.find((each) => each.sheet === sheet);
      if (!first || first.name === name) return [];
      context.log(`"${first.name}" keeps its name. In a new project it would be "${name}".`);
      return first;
    });
    const keys = Object.assign({}, call.keys, ...kept.map(({ name }) => keysOf(name)));
    return kept.length > 0 ? { index, call: { ...call, kept, keys } } : [];
  });
  const again = await context.parts(
    folderFile,
    drifted.map(({ call }) => call),
  );
  for (const [turn, { index }] of drifted.entries()) outcomes[index] = again[turn] as Outcome;

  // A file that cannot be read today keeps its names for when it can.
  const names = calls.flatMap(({ file }, index) => {
    const reads = outcomes[index]?.reads ?? [];
    return reads.length > 0 ? reads.map(nameOf) : (known.get(file.name) ?? []);
  });
  return { outcomes, names };
}

function nameOf({ reading: { file, detected, table } }: Read): TableName {
  return { file, sheet: detected.sheet, name: table };
}
