import { parse } from "node:path";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { readTable } from "../read-table";
import { readFileNode } from "./spec";

export const runner = defineRunner(readFileNode, {
  async run(context) {
    const { path, name: file } = (await context.outside.sourceFiles()).files[0] ?? { path: "", name: "" };
    const name = context.settings.name ?? parse(file).name;
    const table = await readTable(context, { ...context.settings, path, file, name });
    const none = sql`select 0::bigint as line, '' as reason, '' as text where false`;
    return { outputs: { table, rejects: await context.tables.write(none, { name: `${name} rejects` }) } };
  },
});
