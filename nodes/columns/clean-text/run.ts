import { columnNames, freeName } from "@/core/table";
import { editCells } from "@/engine/changes";
import { checkPattern } from "@/engine/pattern";
import { defineRunner } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { cleanTextNode } from "./spec";
import { type CleaningStep, cleaningSteps } from "./steps";

export const runner = defineRunner(cleanTextNode, {
  async run({ id, db, tables, inputs: { table }, settings }) {
    for (const { find, match } of settings.replacements) if (match === "pattern") await checkPattern(db, find);
    const steps = cleaningSteps(settings);
    const chosen = table.columns.filter(({ name, type }) =>
      settings.columns.length > 0 ? settings.columns.includes(name) : type === "VARCHAR" && name !== table.key,
    );
    const helper = (name: string): Sql => ident(freeName(name, columnNames(table)));
    const edits = chosen.map(({ name }, index) => ({
      column: name,
      cleaned: helper(`_cleaned_${index}`),
      after: helper(`_after_${index}`),
      reason: helper(`_reason_${index}`),
    }));
    for (const { column, cleaned, after, reason } of edits) {
      const texts = sql`select ${ident(column)}::varchar as text0 from ${tables.from(table)}`;
      await db.run(sql`create temporary table ${cleaned} (${after}, ${reason}) as ${cleaning(texts, steps)}`);
    }
    const rows = joined([tables.from(table), ...edits.map(({ cleaned }) => cleaned)], " positional join ");
    return { outputs: await editCells(tables, id, table, edits, rows) };
  },
});

/** A query for each cleaned text and the steps that made a difference to it. Nesting has each step worked out once. */
function cleaning(texts: Sql, steps: readonly CleaningStep[]): Sql {
  const after = (step: number): Sql => ident(`text${step}`);
  const stages = steps.reduce(
    (rows, { apply }, index) => sql`select *, ${apply(after(index))} as ${after(index + 1)} from (${rows})`,
    texts,
  );
  const reasons = steps.map(
    ({ reason }, index) => sql`if(${after(index + 1)} is distinct from ${after(index)}, ${reason}, null)`,
  );
  return sql`select ${after(steps.length)}, concat_ws('; ', ${joined(reasons)}) from (${stages})`;
}
