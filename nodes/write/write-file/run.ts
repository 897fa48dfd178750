import { UserError } from "@/core/errors";
import { exportFormatOf } from "@/core/export-formats";
import type { Table } from "@/core/table";
import { count } from "@/core/words";
import { writeWorkbook } from "@/engine/formats/workbook";
import { writeTableFile } from "@/engine/formats/write-table-file";
import { defineRunner } from "@/engine/runner";
import { TABLE_PLACEHOLDER, writeFileNode } from "./spec";

export const runner = defineRunner(writeFileNode, {
  async run(context) {
    const { inputs, settings, outside } = context;
    const format = exportFormatOf(settings.path) ?? "csv";
    if (inputs.table.length === 0) throw new UserError("No table arrived, so there is nothing to write.");
    if (format === "xlsx" && !settings.path.includes(TABLE_PLACEHOLDER)) {
      await outside.deliver(settings.path, (draft) => writeWorkbook(context, inputs.table, draft, settings));
      return { outputs: {} };
    }
    for (const [path, table] of destinations(settings.path, inputs.table)) {
      await outside.deliver(path, async (draft) => {
        const { neutralised } = await writeTableFile(context, table, format, draft, settings);
        if (neutralised === 0) return;
        context.warn(
          `In "${path}", an apostrophe was put before ${count(neutralised, "cell")} that a spreadsheet would run as a formula. If a program reads the file, turn on "forMachines".`,
        );
      });
    }
    return { outputs: {} };
  },
});

function destinations(pattern: string, tables: readonly Table[]): [string, Table][] {
  if (tables.length > 1 && !pattern.includes(TABLE_PLACEHOLDER)) {
    throw new UserError(
      `${count(tables.length, "table")} arrived, and "${pattern}" holds one. Put ${TABLE_PLACEHOLDER} in the path for a file each, or write an .xlsx workbook.`,
    );
  }
  const taken = new Map<string, string>();
  return tables.map((table) => {
    const path = pattern.split(TABLE_PLACEHOLDER).join(asPath(table.name));
    // Some file systems ignore letter case.
    const other = taken.get(path.toLowerCase());
    if (other) throw new UserError(`"${other}" and "${table.name}" would both be written to "${path}". Rename one.`);
    taken.set(path.toLowerCase(), table.name);
    return [path, table];
  });
}

/** A name may hold subfolders, but never leads out of the folder or to a hidden file. */
function asPath(name: string): string {
  return name.replace(/[\\:*?"<>|\p{Cc}]|^\/|(?<=^|\/)\./gu, "_");
}
