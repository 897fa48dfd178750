import { defineRunner } from "@/engine/runner";
import { pickTablesNode } from "./spec";

export const runner = defineRunner(pickTablesNode, {
  async run({ inputs, settings: { names } }) {
    const tables = inputs.tables.filter(({ name }) => names.includes(name));
    const others = inputs.tables.filter(({ name }) => !names.includes(name));
    return { outputs: { tables, others }, single: tables.length === 1 };
  },
});
