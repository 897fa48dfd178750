import { UserError } from "@/core/errors";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { approvalQuestion } from "./questions";
import { approveNode } from "./spec";

const PREVIEW_ROWS = 20;

export const runner = defineRunner(approveNode, {
  async run({ id, db, tables, inputs: { table }, settings: { request }, review, log }) {
    const about = { gate: id, request, table: table.name, digest: table.digest };
    const made = review
      .decisions(approvalQuestion)
      .filter(({ subject }) => Object.entries(about).every(([name, value]) => Reflect.get(subject, name) === value));
    const answers = made.flatMap(({ answer }) => answer ?? []);
    const refusal = answers.find(({ approved }) => !approved);
    if (refusal) throw new UserError(`"${table.name}" was not approved${refusal.note ? `: ${refusal.note}` : "."}`);
    if (answers.length > 0) {
      log(`"${table.name}" was approved.`);
      return { outputs: { table } };
    }

    let skipped = 0;
    while (made.some(({ subject }) => subject.skipped === skipped)) skipped++;
    const cells = joined(table.columns.map(({ name }) => sql`left(${ident(name)}::varchar, 200)`));
    const preview = await db.rows<{ cells: (string | null)[] }>(
      sql`select [${cells}] as cells from ${tables.from(table)} limit ${PREVIEW_ROWS}`,
    );
    const asked = review.ask(approvalQuestion, {
      subject: { ...about, skipped },
      detail: { rows: table.rows, columns: [...table.columns], preview: preview.map((row) => row.cells) },
      suggestion: { approved: false, note: "Nobody has signed it off." },
    });
    if (!asked) {
      throw new UserError(
        `"${table.name}" needs a person's sign-off, and this run may not ask for one. Run with review on; if you chose to finish this node's questions, undo that decision.`,
      );
    }
    // No rows while it waits, so that not even going back to this result lets an unapproved table through.
    return { outputs: { table: await tables.write(sql`from ${tables.from(table)} limit 0`, like(table)) } };
  },
});
