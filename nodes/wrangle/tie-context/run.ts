import type { z } from "zod";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { ident, joined, sql } from "@/engine/sql";
import { type Tie, tieColumns } from "../../integrate/match-schemas/data-context";
import { type SampledColumn, sampledColumns } from "../../integrate/match-schemas/profile";
import { sampleColumns } from "../../integrate/match-schemas/sample";
import type { dataContext, Role } from "./settings";
import { TIE_COLUMNS, tieContext } from "./spec";

type Stated = z.output<typeof dataContext>[number];

export const runner = defineRunner(tieContext, {
  parts: [sampleColumns],
  async run(context) {
    const { id, tables, inputs, settings, warn } = context;
    const strangers = settings.context.filter(({ table }) => !inputs.reference.some(({ name }) => name === table));
    if (strangers.length > 0)
      warn(`The settings name ${quotedList(strangers.map(({ table }) => table))}, which is not connected.`);
    const [ofTarget = [], ...samples] = await context.parts(sampleColumns, [inputs.target, ...inputs.reference]);
    const target = sampledColumns(inputs.target, ofTarget);

    const tied: { table: Table; role: Role; ties: Tie[] }[] = [];
    for (const [index, table] of inputs.reference.entries()) {
      const stated = settings.context.findLast((each) => each.table === table.name);
      const ties = tiesOf(sampledColumns(table, samples[index] ?? []), target, stated);
      if (ties.length === 0) {
        warn(
          `"${table.name}" is not used, as none of its columns is tied to the target. Tie one under "Data context".`,
        );
        continue;
      }
      const cells = ties.map((tie) => sql`${ident(tie.column.column)} as ${ident(tie.target)}`);
      const renamed = await tables.write(sql`select ${joined(cells)}, _source, _key from ${tables.from(table)}`, {
        name: table.name,
        readBy: table.readBy,
      });
      tied.push({ table: renamed, role: stated?.role ?? "reference", ties });
    }
    const having = (...roles: Role[]): Table[] =>
      tied.filter(({ role }) => roles.includes(role)).map(({ table }) => table);
    const rows = tied.flatMap(({ table, role, ties }) =>
      ties.map(({ column, target, score }) => ({
        table: table.name,
        role,
        column: column.column,
        target_column: target,
        score,
      })),
    );
    const ties = await tables.write(literalRows(TIE_COLUMNS, rows), { name: id });
    const all = having("reference", "master", "example");
    return { outputs: { all, reference: having("reference"), master: having("master"), ties } };
  },
});

/** In the order of the target's columns. */
function tiesOf(
  columns: readonly SampledColumn[],
  target: readonly SampledColumn[],
  stated: Stated | undefined,
): Tie[] {
  const given = stated?.ties ?? [];
  const wanted = target.map(({ column }) => column);
  const fixed = given.flatMap((tie) => {
    const column = columns.find((each) => each.column === tie.column);
    if (!column) throw new UserError(`There is no column "${tie.column}" in "${stated?.table}" to tie.`);
    if (tie.target === undefined) return [];
    if (wanted.includes(tie.target)) return { column, target: tie.target, score: 1 };
    throw new UserError(
      `"${tie.column}" cannot be tied to "${tie.target}": the target has only ${quotedList(wanted)}.`,
    );
  });
  const found = tieColumns(
    columns.filter(({ column, sample }) => sample.filled > 0 && !given.some((tie) => tie.column === column)),
    target.filter(({ column }) => !fixed.some((tie) => tie.target === column)),
  );
  return wanted.flatMap((name) => [...found, ...fixed].findLast((tie) => tie.target === name) ?? []);
}
