import { type ColumnKind, kindOf } from "./column-kind";
import type { Problem, SettingPath } from "./problem";
import { type ColumnShape, isOrigin, type TableShape } from "./table";

/** A column that a setting names. The origin columns, which no table lists, are text. */
export function columnNamed<C extends ColumnShape>(
  table: { readonly columns: readonly C[] },
  name: string,
): C | { name: string; type: string } {
  return table.columns.find((column) => column.name === name) ?? { name, type: "VARCHAR" };
}

/** What is wrong with the names that an output's columns would have. */
export function namingProblems(columns: readonly ColumnShape[], setting: SettingPath): Problem[] {
  if (columns.length === 0) return [{ setting, message: "No column would be left. Keep at least one." }];
  const seen = new Set<string>();
  return columns.flatMap(({ name }) => {
    const folded = name.toLowerCase();
    if (isOrigin(folded)) return { setting, message: `"${name}" is kept for a row's origin. Choose another name.` };
    if (seen.has(folded)) return { setting, message: `Two columns would be called "${name}". Rename one.` };
    seen.add(folded);
    return [];
  });
}

/** A problem if the column is known to be of another kind. */
export function kindProblems(table: TableShape, name: string, kind: ColumnKind, setting: SettingPath): Problem[] {
  const { type } = columnNamed(table, name);
  if (type === undefined || kindOf(type) === kind) return [];
  const message = `"${name}" is not a ${kind} column. Put a "Parse numbers and dates" node before this one.`;
  return [{ setting, message }];
}

/** A problem for each name in a list setting that is no table's. */
export function tableProblems(tables: readonly TableShape[], names: readonly string[], setting: string): Problem[] {
  const known = new Set(tables.map(({ name }) => name));
  return names.flatMap((name, index) =>
    known.has(name) ? [] : { setting: [setting, index], message: `There is no table "${name}".` },
  );
}
