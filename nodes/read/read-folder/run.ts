import { defineRunner } from "@/engine/runner";
import { readTable } from "../read-table";
import { readFolderNode } from "./spec";

export const runner = defineRunner(readFolderNode, {
  async run(context) {
    const { keys, types } = context.settings;
    const tables = [];
    for (const { path, name: file } of (await context.outside.sourceFiles()).files) {
      const name = file.replace(/\.(csv|parquet)$/, "");
      if (name !== file) tables.push(await readTable(context, { path, file, name, key: keys[name], types }));
    }
    return { outputs: { tables } };
  },
});
