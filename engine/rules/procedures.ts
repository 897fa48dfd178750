import { z } from "zod";
import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import { parseCall } from "@/core/rules/parse-lambda";
import { freeName } from "@/core/table";
import { quotedList } from "@/core/words";
import { ident, idents, joined, raw, type Sql, sql } from "../sql";
import { keyFrom } from "../tables";
import { columnIn, numbered, PLACE, type Relation } from "./relation";

/** A function that a rule of the type `procedure` can call. */
export interface Procedure<Arguments extends z.ZodType = z.ZodType> {
  readonly name: string;
  readonly arguments: Arguments;
  /** Whether it takes its inputs one by one. Otherwise they are put together first, and it gets that one. */
  readonly separate?: boolean;
  /** A query that gives `_source` and `_key` too. `step` is the rule's name, for rows that have no single origin. */
  query(inputs: readonly [Relation, ...Relation[]], given: z.output<Arguments>, step: string): Sql;
}

export function defineProcedure<Arguments extends z.ZodType>(procedure: Procedure<Arguments>): Procedure {
  return procedure;
}

const names = z.union([z.string().transform((name) => [name]), z.array(z.string()).min(1)]);

function namesIn(relation: Relation, wanted: readonly string[]): string[] {
  return wanted.map((name) => columnIn(relation, name).name);
}

const joinArguments = z.strictObject({ on: names.optional(), left_on: names.optional(), right_on: names.optional() });

function joining(name: string, kind: "inner" | "left" | "full" | "cross"): Procedure {
  return defineProcedure({
    name,
    arguments: joinArguments.refine((given) => kind !== "cross" || Object.keys(given).length === 0, "It takes none"),
    separate: true,
    query([left, right, ...more], { on, left_on = on, right_on = on }, step) {
      if (!right || more.length > 0) throw new UserError(`"${name}" takes two tables.`);
      const shared = left.columns
        .map((column) => column.name)
        .filter((each) => right.columns.some((other) => other.name.toLowerCase() === each.toLowerCase()));
      const [ours, theirs] =
        kind === "cross" ? [[], []] : [namesIn(left, left_on ?? shared), namesIn(right, right_on ?? shared)];
      if (kind !== "cross" && (ours.length === 0 || ours.length !== theirs.length)) {
        throw new UserError(
          `Say which columns to join on: ${name}(on='id'), or ${name}(left_on='id', right_on='owner').`,
        );
      }
      // Keys of different kinds are compared as text, so that one odd value cannot stop the join. But 7 is 7.0.
      const pairs = ours.map((column, index) => {
        const other = columnIn(right, theirs[index] ?? "");
        const { type } = columnIn(left, column);
        const isAlike = type === other.type || (kindOf(type) === kindOf(other.type) && kindOf(type) !== "other");
        const cast = raw(isAlike ? "" : "::varchar");
        return [sql`${ident("l", column)}${cast}`, sql`${ident("r", other.name)}${cast}`] as const;
      });
      const taken = left.columns.map((column) => column.name);
      const own = taken.map((column) => {
        const pair = kind === "full" ? pairs[ours.indexOf(column)] : undefined;
        return pair ? sql`coalesce(${joined(pair)}) as ${ident(column)}` : ident("l", column);
      });
      const brought = right.columns
        .filter((column) => !theirs.includes(column.name))
        .map((column) => {
          taken.push(freeName(column.name, taken));
          return sql`${ident("r", column.name)} as ${ident(taken.at(-1) ?? "")}`;
        });
      const origins = [sql`l._source`, sql`l._key`, sql`r._source`, sql`r._key`];
      return sql`
        select ${joined([...own, ...brought])}, ${step} as _source, ${keyFrom(origins)} as _key
        from ${numbered(left)} as l ${raw(kind === "cross" ? "inner" : kind)} join ${numbered(right)} as r
          on ${joined([true, ...pairs.map((pair) => joined(pair, " = "))], " and ")}
        order by l.${PLACE}, r.${PLACE}`;
    },
  });
}

const BUILT_IN: readonly Procedure[] = [
  joining("join", "inner"),
  joining("left_join", "left"),
  joining("outer_join", "full"),
  joining("cross_join", "cross"),
  defineProcedure({ name: "union", arguments: z.strictObject({}), query: ([input]) => sql`from ${input.rows}` }),
  defineProcedure({
    name: "select",
    arguments: z.strictObject({ columns: names }),
    query: ([input], { columns }) => sql`select ${idents(namesIn(input, columns))}, _source, _key from ${input.rows}`,
  }),
  defineProcedure({
    name: "drop",
    arguments: z.strictObject({ columns: names }),
    query: ([input], { columns }) => sql`select * exclude (${idents(namesIn(input, columns))}) from ${input.rows}`,
  }),
  defineProcedure({
    name: "distinct",
    arguments: z.strictObject({ on: names.optional() }),
    query: ([input], { on = input.columns.map(({ name }) => name) }) =>
      sql`
        select * exclude (${PLACE}) from ${numbered(input)}
        qualify row_number() over (partition by ${idents(namesIn(input, on))} order by _source, _key) = 1 order by ${PLACE}`,
  }),
  defineProcedure({
    name: "sort",
    arguments: z.strictObject({ by: names, descending: z.boolean().default(false) }),
    query([input], { by, descending }) {
      const keys = namesIn(input, by).map((name) => sql`${ident(name)} ${raw(descending ? "desc" : "asc")}`);
      return sql`from ${input.rows} order by ${joined(keys)}, _source, _key`;
    },
  }),
];

/** By name. A workspace's plug-ins add to it. */
export const PROCEDURES = new Map(BUILT_IN.map((procedure) => [procedure.name, procedure]));

/** The procedure that a call names, and its checked arguments. */
export function resolveCall(source: string): { procedure: Procedure; given: unknown } {
  const { name, given } = parseCall(source);
  const procedure = PROCEDURES.get(name);
  if (!procedure)
    throw new UserError(`There is no procedure "${name}", only ${quotedList([...PROCEDURES.keys()], 30)}.`);
  const parsed = procedure.arguments.safeParse(given);
  if (parsed.success) return { procedure, given: parsed.data };
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new UserError(`The arguments of "${name}" do not fit. ${faults.join("; ")}.`);
}
