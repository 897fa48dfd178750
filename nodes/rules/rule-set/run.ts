import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { applyRule, combined } from "@/engine/rules/apply";
import { type Relation, relationOf } from "@/engine/rules/relation";
import { defineRunner } from "@/engine/runner";
import { ident, sql } from "@/engine/sql";
import { runUserSql } from "@/engine/user-sql";
import { ruleSetNode } from "./spec";

/** A step whose query holds more steps than this is computed, so that long chains and diamonds stay cheap to plan. */
const MOST_FUSED = 24;

type Fused = Relation & { readonly steps: number };

export const runner = defineRunner(ruleSetNode, {
  async run(context) {
    const { db, tables, inputs, settings, progress } = context;
    const sources = new Map(
      inputs.tables.map((table) => [table.name.toLowerCase(), { ...relationOf(context, table), steps: 0 }]),
    );
    const made = new Map<string, Fused>();
    function find(name: string): Fused {
      const found = made.get(name) ?? sources.get(name.toLowerCase());
      if (found) return found;
      throw new UserError(
        `There is no table or earlier step "${name}". The tables are ${quotedList(inputs.tables.map((table) => table.name))}.`,
      );
    }

    for (const [index, { name, from, ...rule }] of settings.steps.entries()) {
      const given = from.map(find);
      const relation = await applyRule(db, name, rule, given);
      const steps = given.reduce((sum, input) => sum + input.steps, 1);
      const stored = ident(`step ${index}`);
      if (steps > MOST_FUSED) {
        await runUserSql(db, `A step up to "${name}"`, () =>
          db.run(sql`create temporary table ${stored} as from ${relation.rows}`),
        );
      }
      made.set(name, steps > MOST_FUSED ? { ...relation, rows: stored, steps: 0 } : { ...relation, steps });
    }

    const written = new Map<string, Table>();
    const results: Table[] = [];
    for (const [index, { name, from }] of settings.results.entries()) {
      progress(`Working out "${name}"`, index / settings.results.length);
      const { rows } = await combined(db, from.map(find));
      const table =
        written.get(rows.text) ??
        (await runUserSql(db, `A step behind "${name}"`, () => tables.write(sql`from ${rows}`, { name })));
      written.set(rows.text, table);
      results.push({ ...table, name });
    }
    return { outputs: { tables: results } };
  },
});
