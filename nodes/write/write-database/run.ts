import type { WriteOutcome } from "@/core/database-write";
import { UserError } from "@/core/errors";
import { count } from "@/core/words";
import { writeTable } from "@/engine/databases/write/write-table";
import { defineRunner } from "@/engine/runner";
import { Workspace } from "@/engine/workspace";
import { TABLE_PLACEHOLDER } from "../write-file/spec";
import type { WriteDatabaseReport } from "./report";
import { writeDatabaseNode } from "./spec";

export const runner = defineRunner(writeDatabaseNode, {
  async run(context) {
    const { inputs, settings, outside, log } = context;
    if (inputs.table.length === 0) throw new UserError("No table arrived, so there is nothing to write.");
    if (inputs.table.length > 1 && !settings.table.includes(TABLE_PLACEHOLDER)) {
      throw new UserError(
        `${count(inputs.table.length, "table")} arrived for the one table "${settings.table}". Put ${TABLE_PLACEHOLDER} in its name, or stack them with a Union node.`,
      );
    }
    const writes: WriteOutcome[] = [];
    for (const rows of inputs.table) {
      const table = settings.table.split(TABLE_PLACEHOLDER).join(rows.name);
      const outcome = await writeTable(context, new Workspace(outside.workspace), rows, { ...settings, table });
      log(describeWrite(outcome));
      writes.push(outcome);
    }
    const report: WriteDatabaseReport = { connection: settings.connection, writes };
    return { outputs: {}, report, volatile: true, unchanged: writes.every(({ unchanged }) => unchanged) };
  },
});

function describeWrite({ table, unchanged, inserted, updated, deleted }: WriteOutcome): string {
  if (unchanged) return `"${table}" has been given these rows already.`;
  return `"${table}": ${count(inserted, "row")} inserted, ${count(updated, "row")} updated, ${count(deleted, "row")} deleted.`;
}
