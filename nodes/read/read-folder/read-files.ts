import picomatch from "picomatch";
import type { z } from "zod";
import { UserError } from "@/core/errors";
import { stemOf } from "@/core/file-names";
import type { NodeSpec } from "@/core/node";
import { count, quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { defineStatefulRunner, type Produced, type RunContext, type Runner } from "@/engine/runner";
import { OTHER_KIND, type SourceFile } from "@/engine/source-files";
import { gatherRejects } from "../gather-rejects";
import type { ReadReport } from "../report";
import { proposeSeries } from "../series/propose";
import { readSeries, type SeriesRead, seriesFile } from "../series/read-series";
import { type FileCall, folderFile, optionsFor } from "./folder-file";
import { readUnderLastingNames, type TableName } from "./lasting-names";
import { type readFolderNode, SKIPPED_COLUMNS } from "./spec";

type Settings = Omit<z.output<typeof readFolderNode.settings>, "path">;

const MOST_WARNINGS = 30;

type Context = RunContext<Record<never, never>, Settings>;
type Tables = Produced<typeof readFolderNode.outputs> & { state: TableName[] };

/**
 * The runner of a node that makes a table of each file that it selects. `placeOf` says where they are, as the subject of
 * a sentence. All its costly work is in parts, so it is done where the names that it remembers are at hand.
 */
export function filesRunner<Own extends z.ZodType<Settings>>(
  spec: NodeSpec<Record<never, never>, typeof readFolderNode.outputs, Own>,
  placeOf: (settings: z.output<Own>) => string,
): Runner {
  return defineStatefulRunner(spec, {
    parts: [folderFile, seriesFile],
    run: async () => null,
    settle: (_, names: TableName[] = [], context) => readFiles(context, placeOf(context.settings), names),
  });
}

async function readFiles(context: Context, place: string, earlier: readonly TableName[]): Promise<Tables> {
  const { id, settings, tables } = context;
  const { files, unreadable } = await context.outside.sourceFiles();
  const settingsOf = fileSettings(settings);

  let loose = files;
  const series: SeriesRead[] = [];
  for (const { pattern, ...entry } of settings.series) {
    const belongs = matcher(pattern);
    const lost = unreadable.find(({ name, reason }) => belongs(name) && reason !== OTHER_KIND);
    if (lost) throw new UserError(`"${lost.name}" cannot be read. ${lost.reason}`);
    const members = loose.filter(({ name }) => belongs(name));
    loose = loose.filter(({ name }) => !belongs(name));
    const key = new Map(Object.entries(settings.keys)).get(entry.name);
    const options = (file: string): ReturnType<typeof optionsFor> => {
      const own = settingsOf(file);
      return optionsFor(own, own.entries.findLast(({ sheet }) => sheet)?.sheet);
    };
    series.push(await readSeries({ ...entry, key, files: members, optionsFor: options }, context));
  }
  const { outcomes, names } = await readUnderLastingNames(context, fileCalls(loose, settings), earlier, (table) =>
    keysUnder(table, settings),
  );
  const reads = outcomes.flatMap((outcome) => outcome.reads);

  const sources = [...series, ...reads];
  const report: ReadReport = {
    tables: sources.map(({ reading }) => reading),
    skipped: [
      ...unreadable.map(({ name, reason }) => ({ file: name, reason })),
      ...outcomes.flatMap(({ skipped }) => skipped),
    ],
    proposedSeries: proposeSeries([...new Set(reads.map(({ reading }) => reading.file))]),
  };
  checkTables(report, place);
  for (const { table, notes } of report.tables) for (const note of notes) context.log(`${table}: ${note}`);
  const warnings = warningsOf(report, settings);
  for (const warning of warnings.slice(0, MOST_WARNINGS)) context.warn(warning);
  if (warnings.length > MOST_WARNINGS)
    context.warn(`The log has ${count(warnings.length - MOST_WARNINGS, "more warning")}.`);
  for (const warning of warnings.slice(MOST_WARNINGS)) context.log(warning);

  const skipped = literalRows(SKIPPED_COLUMNS, report.skipped);
  const withRejects = [...series.flatMap(({ members }) => members), ...reads];
  return {
    outputs: {
      tables: sources.map(({ table }) => table),
      rejects: await gatherRejects(withRejects, ["table", "file"], id, context),
      skipped: await tables.write(skipped, { name: `${id} skipped` }),
    },
    report,
    state: names,
  };
}

export function fileCalls(files: readonly SourceFile[], settings: Settings): FileCall[] {
  const settingsOf = fileSettings(settings);
  return named(files).map(({ file, name }) => ({
    file,
    name,
    keys: keysUnder(name, settings),
    ...settingsOf(file.name),
  }));
}

/** A file's own name always matches, whatever brackets it holds. */
function matcher(pattern: string): (file: string) => boolean {
  const isMatch = picomatch(pattern, { nocase: true });
  return (file) => file === pattern || isMatch(file);
}

function fileSettings({
  types,
  dateOrder,
  decimal,
  files,
}: Settings): (file: string) => Pick<FileCall, "options" | "entries"> {
  const matchers = files.map(({ file }) => matcher(file));
  return (file) => ({
    options: { types, dateOrder, decimal },
    entries: files.filter((_, index) => matchers[index]?.(file)),
  });
}

/** Files that differ only in their extensions keep them. */
function named(files: readonly SourceFile[]): { file: SourceFile; name: string }[] {
  const stems = new Map<string, number>();
  const stem = ({ name }: SourceFile): string => stemOf(name).toLowerCase();
  for (const file of files) stems.set(stem(file), (stems.get(stem(file)) ?? 0) + 1);
  return files.map((file) => ({ file, name: stems.get(stem(file)) === 1 ? stemOf(file.name) : file.name }));
}

function keysUnder(name: string, { keys }: Settings): Record<string, string> {
  return Object.fromEntries(Object.entries(keys).filter(([table]) => table === name || table.startsWith(`${name}/`)));
}

function checkTables({ tables, skipped }: ReadReport, place: string): void {
  if (tables.length === 0) {
    const reasons = skipped.slice(0, 5).map(({ file, reason }) => `"${file}": ${reason}`);
    throw new UserError(
      `${place} holds no table. ${reasons.join(" ") || 'No file in it matches "include" and "exclude".'}`,
    );
  }
  const files = new Map<string, string>();
  for (const { table, file } of tables) {
    const other = files.get(table.toLowerCase());
    if (other)
      throw new UserError(`"${other}" and "${file}" would both give a table "${table}". Rename or exclude one.`);
    files.set(table.toLowerCase(), file);
  }
}

function warningsOf({ tables, skipped, proposedSeries }: ReadReport, { keys }: Settings): string[] {
  const names = new Set(tables.map(({ table }) => table));
  const strays = Object.keys(keys).filter((table) => !names.has(table));
  return [
    ...skipped
      .filter(({ reason }) => reason !== OTHER_KIND)
      .map(({ file, reason }) => `"${file}" was skipped. ${reason}`),
    ...(strays.length > 0 ? [`The "keys" setting names ${quotedList(strays)}, and there is no such table.`] : []),
    ...proposedSeries.map(
      ({ pattern, files }) =>
        `${count(files.length, "file")} differ only in their dates, and were read as separate sources. If they are one, add "${pattern}" to "series".`,
    ),
    ...tables.flatMap(({ table, warnings }) => warnings.map((warning) => `${table}: ${warning}`)),
  ];
}
