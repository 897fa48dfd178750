import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { PassingFault, UserError } from "@/core/errors";
import { catalogOf, defineNode } from "@/core/node";
import { defineQuestion } from "@/core/question";
import { columnOf, questionBudget } from "@/core/settings";
import { definePart, defineRunner, defineStatefulRunner, type RunContext } from "@/engine/runner";
import { sql } from "@/engine/sql";

export const oddQuestion = defineQuestion({
  kind: "odd",
  title: "Odd numbers",
  subject: z.object({ n: z.number() }),
  detail: z.null(),
  answer: z.object({ keep: z.boolean() }),
});

const port = { kind: "table", description: "" } as const;

function toy<Shape extends z.ZodRawShape>(type: string, settings: Shape, more = {}) {
  const inputs = { table: { ...port, optional: true } } as const;
  const common = { title: type, family: "rows", summary: "", version: 1 } as const;
  return defineNode({
    ...common,
    type,
    inputs,
    outputs: { table: port, rest: port },
    settings: z.strictObject(settings),
    ...more,
  });
}

/** Small nodes over lists of numbers, one for each thing that the engine offers. `calls` lists the work really done. */
export function toyNodes() {
  const calls: string[] = [];
  const open = new Set<string>();

  async function read({ db, tables, inputs }: RunContext<{ table: typeof port & { optional: true } }>) {
    return inputs.table
      ? (await db.rows<{ n: number }>(sql`select n from ${tables.from(inputs.table)}`)).map(({ n }) => n)
      : [];
  }
  async function give({ tables, id }: RunContext, numbers: readonly number[]) {
    const table = await tables.write(sql`select unnest(${JSON.stringify(numbers)}::int[]) as n`, { name: id });
    return { outputs: { table, rest: table } };
  }
  const square = definePart({
    name: "square",
    batchSize: 2,
    async run(n: number) {
      calls.push(`square ${n}`);
      return n * n;
    },
  });

  const runners = [
    defineRunner(
      toy(
        "numbers",
        { values: z.array(z.number()), column: columnOf("table").optional() },
        { columns: () => ({ outputs: { table: [{ name: "n" }] } }) },
      ),
      {
        async run(context) {
          calls.push(context.id);
          return give(context, [...(await read(context)), ...context.settings.values]);
        },
      },
    ),
    defineRunner(toy("fail", { passing: z.int().optional() }), {
      async run(context) {
        calls.push(context.id);
        const { passing } = context.settings;
        if (passing === undefined) throw new UserError("It broke.");
        if (calls.filter((call) => call === context.id).length <= passing) throw new PassingFault("The line dropped.");
        return give(context, []);
      },
    }),
    // Ends only when its gate is opened, or it is cancelled.
    defineRunner(toy("gate", {}), {
      async run(context) {
        calls.push(context.id);
        context.signal.addEventListener("abort", () => calls.push(`${context.id} aborted`));
        while (!open.has(context.id)) await sleep(20, undefined, { signal: context.signal });
        return give(context, await read(context));
      },
    }),
    // Asks about odd numbers, two to a round.
    defineRunner(toy("review", { questions: questionBudget(10) }, { asks: [oddQuestion] }), {
      async run(context) {
        const numbers = await read(context);
        let asked = 0;
        for (const n of numbers.filter((value) => value % 2)) {
          if (
            asked < 2 &&
            context.review.ask(oddQuestion, { subject: { n }, detail: null, suggestion: { keep: true } })
          )
            asked++;
        }
        const dropped = context.review.decisions(oddQuestion).filter(({ answer }) => answer?.keep === false);
        return give(
          context,
          numbers.filter((n) => !dropped.some(({ subject }) => subject.n === n)),
        );
      },
    }),
    defineRunner(toy("squares", {}), {
      parts: [square],
      run: async (context) => give(context, await context.parts(square, await read(context))),
    }),
    // Gives each number the rank in which it was first seen, over all runs.
    defineStatefulRunner(toy("serials", {}, { stateful: true }), {
      async run(context) {
        calls.push(context.id);
        return read(context);
      },
      async settle(numbers: number[], seen: number[] | undefined, context) {
        const state = [...new Set([...(seen ?? []), ...numbers])];
        return {
          ...(await give(
            context,
            numbers.map((n) => state.indexOf(n)),
          )),
          state,
        };
      },
    }),
    // Runs a candidate for each value, and gives their row counts: -1 for one that fails.
    defineRunner(toy("candidates", { last: z.array(z.object({ type: z.string(), config: z.any().optional() })) }), {
      async run(context) {
        const flat = (id: string, { type, config = {} }, from: object) => ({
          path: id,
          node: { id, type },
          config,
          inputs: { table: [from] },
        });
        const shared = flat("shared", { type: "numbers", config: { values: [0] } }, { step: "input", port: "tables" });
        const results = await context.subPlans(
          context.settings.last.map((last) => ({
            nodes: [shared, flat("last", last, { step: "shared", port: "table" })],
            given: { input: context.arrivals("table")[0] },
            decisions: [],
            seed: 0,
          })),
        );
        return give(
          context,
          await Promise.all(
            results.map(async (result) =>
              result.status === "done" ? (await result.tables({ step: "last", port: "table" }))[0].rows : -1,
            ),
          ),
        );
      },
    }),
  ];
  return { calls, open, runners, catalog: catalogOf(runners.map(({ spec }) => spec)) };
}

export function numbers(id: string, values: number[], after?: string) {
  return { id, type: "numbers", config: { values }, ...(after && { inputs: { table: after } }) };
}

export function node(id: string, type: string, after?: string, config = {}) {
  return { id, type, config, ...(after && { inputs: { table: after } }) };
}
