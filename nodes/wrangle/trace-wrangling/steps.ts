import type { Table } from "@/core/table";
import { count } from "@/core/words";
import { type Sql, sql } from "@/engine/sql";
import type { TraceContext } from "./cells";
import type { StepAccount } from "./report";

const NO_CONTEXT = "It needs a data context, and there is none.";

/** A step ran if its result is connected. */
export async function accountForSteps({ db, tables, inputs }: TraceContext): Promise<StepAccount[]> {
  const distinct = async (table: Table, of: Sql, noun: string): Promise<string> =>
    count(await db.number(sql`select count(distinct ${of}) from ${tables.from(table)}`), noun);
  const account = async (
    step: string,
    result: Table | undefined,
    [had, lacked = ""]: readonly [had: string, lacked?: string],
    outcome: (result: Table) => string | Promise<string>,
  ): Promise<StepAccount> => ({
    step,
    ran: result !== undefined,
    why: result ? had : lacked,
    outcome: result ? await outcome(result) : null,
  });
  const { ties, matches, reformats, mappings, rules, repairs, tuning, feedback, table } = inputs;
  const helped = ties?.rows ? "There are sources, a target and a data context." : "There are sources and a target.";
  return [
    await account(
      "Tie the data context",
      ties,
      ["Reference, master or example data is connected.", "No reference, master or example data is connected."],
      async (tied) => `Tied ${count(tied.rows, "column")} of ${await distinct(tied, sql`"table"`, "table")}.`,
    ),
    await account(
      "Match columns",
      matches,
      [helped],
      async (found) => `Matched ${count(found.rows, "column")} of ${await distinct(found, sql`source`, "source")}.`,
    ),
    await account(
      "Harmonise formats",
      reformats,
      ["Types, examples and any data context show the wanted formats.", "No changes of format are connected."],
      async (made) =>
        `Rewrote ${count(made.rows, "cell")} in ${await distinct(made, sql`(source, "column")`, "column")}.`,
    ),
    await account(
      "Generate mappings",
      mappings,
      ["There are matches.", "No mappings are connected."],
      ({ rows }) => `Found ${count(rows, "mapping")}.`,
    ),
    await account(
      "Discover rules",
      rules,
      ["There is a data context to learn from.", NO_CONTEXT],
      ({ rows }) => `Found ${count(rows, "rule")}.`,
    ),
    await account(
      "Repair",
      repairs,
      ["There are rules, and a data context to repair from.", NO_CONTEXT],
      ({ rows }) => `Changed ${count(rows, "cell")} of the candidates.`,
    ),
    await account(
      "Self-tune",
      tuning,
      ["Some settings are left open.", "No setting is left open."],
      ({ rows }) => `Compared ${count(rows, "candidate")} on the criteria.`,
    ),
    await account(
      "Spread feedback",
      feedback?.rows ? feedback : undefined,
      ["Rows or values have been marked.", "No row or value has been marked right or wrong."],
      async (marks) => `Spread ${await distinct(marks, sql`mark`, "mark")} over all candidates.`,
    ),
    await account("Select rows", table, ["There are candidates."], ({ rows }) => `Chose ${count(rows, "row")}.`),
  ];
}
