import { type CellEdit, editCells } from "@/engine/changes";
import { checkPattern } from "@/engine/pattern";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { cleanTextNode } from "./spec";
import { type CleaningStep, cleaningSteps } from "./steps";

export const runner = defineRunner(cleanTextNode, {
  async run({ id, db, tables, inputs: { table }, settings }) {
    for (const { find, match } of settings.replacements) if (match === "pattern") await checkPattern(db, find);
    const steps = cleaningSteps(settings);
    const chosen = table.columns.filter(({ name, type }) =>
      settings.columns.length > 0 ? settings.columns.includes(name) : type === "VARCHAR" && name !== table.key,
    );
    const edits = chosen.map(({ name }) => cleaning(name, steps));
    return { outputs: await editCells(tables, id, table, edits) };
  },
});

/** The reason names each step that made a difference to the cell. */
function cleaning(column: string, steps: readonly CleaningStep[]): CellEdit {
  let text = sql`${ident(column)}::varchar`;
  const reasons = steps.map(({ reason, apply }) => {
    const before = text;
    text = apply(text);
    return sql`if(${text} is distinct from ${before}, ${reason}, null)`;
  });
  return { column, after: text, reason: sql`concat_ws('; ', ${joined(reasons)})` };
}
