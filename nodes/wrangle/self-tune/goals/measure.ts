import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import { ident, joined, sql } from "@/engine/sql";
import { checkQuery, runUserSql } from "@/engine/user-sql";
import type { Goal } from "../settings";
import type { Judge } from "./judge";

/** In a schema of its own, so that it clashes with no port. */
const RESULT = ident("sluice", "measure");

/** The user's own query. An input that has the name of an output is read as `input_NAME`. */
export function measureJudge({ query: text, prefer }: Extract<Goal, { kind: "sql" }>): Judge {
  return {
    description: `Your measure in SQL, of which the ${prefer} is best.`,
    prefer,
    heldOut: [],
    records: [],
    async score({ db, tables }, { inputs, outputs }) {
      const query = await checkQuery(db, text);
      const hidden = query.namesOrigin ? sql`` : sql`exclude (_source, _key)`;
      const ports = [
        ...[...inputs].map(([name, held]) => [outputs.has(name) ? `input_${name}` : name, held] as const),
        ...outputs,
      ];
      for (const [name, held] of ports.filter(([, held]) => held.length > 0)) {
        const selects = held.map((table) => sql`select * ${hidden} from ${tables.from(table)}`);
        await db.run(sql`create view ${ident(name)} as ${joined(selects, " union all by name ")}`);
      }
      await db.run(sql`create schema sluice`);
      await tables.confineTo(ports.flatMap(([, held]) => held));

      return runUserSql(db, "The goal's query", async () => {
        await db.run(sql`create view ${RESULT} as ${query.sql}`);
        const names = (await db.describe(sql`from ${RESULT}`)).filter(({ type }) => kindOf(type) === "number");
        const numbers = joined(names.map(({ name }) => sql`${ident(name)}::double`));
        const rows = await db.rows<{ numbers: unknown[] }>(sql`select [${numbers}] as numbers from ${RESULT} limit 2`);
        const [score, ...others] = rows[0]?.numbers ?? [];
        if (rows.length !== 1 || typeof score !== "number") {
          throw new UserError("The goal's query must give one row, with a number in it.");
        }
        const measures = others.flatMap((value, index) =>
          typeof value === "number" ? { name: names[index + 1]?.name ?? "", value } : [],
        );
        return { score, measures, volatile: query.volatile };
      });
    },
  };
}
