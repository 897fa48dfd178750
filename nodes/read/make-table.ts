import { compareColumns, describeDrift } from "@/core/drift";
import { UserError } from "@/core/errors";
import { isOrigin, type Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import type { Session } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { properNames } from "./column-names";
import { cell, type Extract, type ExtractedColumn } from "./extract";
import { SettingError } from "./faults";
import { checkKey, keyColumn, keyFromCells, proposeKeys } from "./keys";
import type { TableReading } from "./report";
import type { ColumnSetting, ReadOptions } from "./settings";
import { columnTypes } from "./typing/column-types";
import { ambiguityWarning, type Decided, decideTypes, describeAmbiguity } from "./typing/decide";
import { examine, type Subject } from "./typing/examine";
import { Survey } from "./typing/survey";

export type Read = {
  readonly table: Table;
  readonly rejects?: Table;
  readonly reading: TableReading;
  /** For each column, what the file said of its values. A series needs it to type rows that were stored as text. */
  readonly holds: readonly ExtractedColumn["holds"][];
};

export interface Identity {
  readonly name: string;
  readonly key?: string;
  readonly file: string;
  readonly sheets: readonly string[];
}

/** Gives extracted rows their column names, types and keys, and stores them. */
export async function makeTable(
  extract: Extract,
  identity: Identity,
  options: ReadOptions,
  session: Session,
): Promise<Read> {
  const { name, file, sheets } = identity;
  const survey = new Survey(session.db, extract.rows, extract.values);
  const subjects = subjectsOf(extract, await survey.sample(), options);
  const [examined, unique] = await Promise.all([
    Promise.all(subjects.map((subject) => examine(subject, survey, options.types === "text"))),
    proposeKeys(subjects, extract.rowCount, survey),
  ]);
  const decided = await decideTypes(examined, options, extract.detected, survey);
  const columns = withFinalNames(decided.filter(({ optional, isEmpty }) => !(optional && isEmpty)));
  const ambiguities = [];
  for (const column of columns)
    if (column.rivals)
      ambiguities.push(await describeAmbiguity({ ...column, name: column.nameInFile }, survey, session.db));

  // Tidying can make two cells the same.
  const keys = columns.filter(
    (column) => unique.some((index) => subjects[index]?.cell === column.cell) && column.tidied === 0,
  );
  const key = identity.key === undefined ? undefined : keyColumn(identity.key, columns);
  if (key) await checkKey(key, extract.rows, session.db);
  const known = extract.values && (await columnTypes(columns, extract.rows, session.db));
  const table = await session.tables.write(
    sql`select ${joined(columns.map((column) => sql`${column.value} as ${ident(column.name)}`))},
          ${name} as _source, ${key?.text ?? keyFromCells(columns)} as _key
        from ${extract.rows}`,
    { name, key: key?.name, keysRepeat: !key && keys.length === 0, known },
  );
  const rejects =
    extract.rejects && (await session.tables.write(sql`from ${extract.rejects.rows}`, { name: `${name} rejects` }));

  const drift =
    options.expect &&
    compareColumns(
      options.expect.map((expected) => ({ name: expected })),
      table.columns,
    );
  const drifted = drift && describeDrift(drift);
  const reading: TableReading = {
    table: name,
    file,
    sheets,
    detected: extract.detected,
    rawLines: extract.rawLines,
    rows: table.rows,
    rejected: rejects?.rows ?? 0,
    columns: table.columns.map((column, index) => ({
      ...column,
      nameInFile: columns[index]?.nameInFile ?? column.name,
      remark: columns[index]?.remark,
    })),
    notes: [...extract.notes, ...columnNotes(extract, decided)],
    warnings: [
      ...extract.warnings,
      ...rejectsWarning(extract),
      ...ambiguities.map(ambiguityWarning),
      ...unusedSettings(options.columns ?? [], subjects),
      ...(drifted ? [`Against the expected columns, "${file}" ${drifted}.`] : []),
    ],
    key: key?.name,
    proposedKeys: unique.flatMap((index) => keys.find((column) => column.cell === subjects[index]?.cell)?.name ?? []),
    ambiguities,
    drift,
  };
  return {
    table: { ...table, declared: declaredAs(name, extract) },
    rejects,
    reading,
    holds: columns.map(({ holds }) => holds),
  };
}

/** The tables of one file are named alike, as `shop/orders` and `shop/customers`, and so must those that keys refer to be. */
function declaredAs(name: string, { declared, detected: { sheet } }: Extract): Table["declared"] {
  const folder = name.endsWith(`/${sheet}`) ? name.slice(0, -`${sheet}`.length) : "";
  const foreignKeys = declared?.foreignKeys.map((key) => ({
    ...key,
    table: key.table === sheet ? name : folder + key.table,
  }));
  return declared && foreignKeys && { ...declared, foreignKeys };
}

function subjectsOf({ columns }: Extract, samples: readonly (string | null)[][], options: ReadOptions): Subject[] {
  const names = properNames(columns.map(({ name }) => name));
  const settings = new Map(options.columns?.map((setting) => [setting.name.toLowerCase(), setting]));
  return columns.map((column, index) => ({
    ...column,
    name: names[index] ?? "",
    optional: column.optional || column.name.trim() === "",
    cell: cell(index),
    sample: samples[index] ?? [],
    setting: settings.get(names[index]?.toLowerCase() ?? ""),
  }));
}

function withFinalNames(columns: readonly Decided[]): (Decided & { readonly nameInFile: string })[] {
  if (columns.length === 0) throw new UserError("It holds no values.");
  const taken = new Set<string>();
  return columns.map((column) => {
    const name = column.setting?.rename ?? column.name;
    if (taken.has(name.toLowerCase()) || isOrigin(name.toLowerCase())) {
      throw new SettingError(`Two columns would be called "${name}". Change the new name in "columns".`);
    }
    taken.add(name.toLowerCase());
    return { ...column, name, nameInFile: column.name };
  });
}

function columnNotes({ columns: written }: Extract, columns: readonly Decided[]): string[] {
  const empty = columns.filter(({ optional, isEmpty }) => optional && isEmpty);
  const named = columns.filter(
    (column, index) => !empty.includes(column) && column.name !== written[index]?.name.trim(),
  );
  const tidied = columns.filter((column) => column.tidied > 0);
  const cells = tidied.reduce((sum, column) => sum + column.tidied, 0);
  const list = (some: readonly Decided[]): string => quotedList(some.map(({ name }) => name));
  return [
    ...(empty.length > 0 ? [`Left out ${count(empty.length, "empty column")}.`] : []),
    ...(named.length > 0
      ? [`Where the header's name was missing, repeated or broken over lines, gave ${list(named)}.`]
      : []),
    ...columns.flatMap(({ name, remark }) => (remark ? [`"${name}" ${remark}.`] : [])),
    ...(cells > 0
      ? [`Trimmed the spaces around, or composed the accents in, ${count(cells, "cell")} of ${list(tidied)}.`]
      : []),
  ];
}

function rejectsWarning({ rejects }: Extract): string[] {
  if (!rejects) return [];
  const { count: rows, first } = rejects;
  const where = rows === 1 ? `on line ${first.line}` : `the first on line ${first.line}`;
  return [`${count(rows, "row")} went to the rejects, ${where}. ${first.reason}`];
}

function unusedSettings(settings: readonly ColumnSetting[], columns: readonly Subject[]): string[] {
  const used = new Set(columns.map(({ setting }) => setting));
  // A new name for a column that is absent does no harm: it is how an old name is kept across a change.
  const unused = settings.filter((setting) => !used.has(setting) && !setting.rename).map(({ name }) => name);
  return unused.length > 0 ? [`The "columns" setting names ${quotedList(unused)}, which the file does not have.`] : [];
}
