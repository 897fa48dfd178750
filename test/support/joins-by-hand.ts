import type { Lab } from "./lab";

/** A `joins` table from phrases such as `staff.dept > departments.code`. */
export function joinsTable(lab: Lab, phrases: readonly string[], more: Record<string, unknown> = {}) {
  const rows = phrases.map((phrase) => {
    const [table, column, referenced_table, referenced_column] = phrase.split(/\.| > /);
    return { table, column, referenced_table, referenced_column, ...more };
  });
  return lab.table("joins", rows);
}
