import { z } from "zod";
import { defineNode } from "@/core/node";
import { defineRunner, type Outside, type Runner, type Workbench } from "../runner";
import { type Sql, sql } from "../sql";

type Place<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & { readonly table: string };

type Bench = Workbench & { readonly outside: Outside };

/** A kind of place where tables lie. */
export interface Connector<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly title: string;
  /** What it needs beside the table's name. */
  readonly settings: Shape;
  /** A query for the table's rows. */
  read?(place: Place<Shape>, bench: Bench): Promise<Sql>;
  /** `rows` is for a FROM clause. */
  write?(place: Place<Shape>, rows: Sql, bench: Bench): Promise<void>;
}

/** The nodes `read-NAME` and `write-NAME`. Nothing can tell whether such a place has changed, so both always run. */
export function defineConnector<Shape extends z.ZodRawShape>({
  name,
  title,
  settings,
  read,
  write,
}: Connector<Shape>): Runner[] {
  const table = z.string().min(1).meta({ title: "Table" });
  const reader = defineNode({
    type: `read-${name}`,
    title: `Read ${title}`,
    family: "read",
    summary: `Reads a table from ${title}.`,
    version: 1,
    role: "source",
    inputs: {},
    outputs: { table: { kind: "table", description: "Its rows." } },
    settings: z.strictObject({ ...settings, table }),
  });
  const writer = defineNode({
    type: `write-${name}`,
    title: `Write ${title}`,
    family: "write",
    summary: `Writes tables to ${title}.`,
    version: 1,
    role: "sink",
    inputs: { table: { kind: "tables", description: "The table, or tables, to write." } },
    outputs: {},
    settings: z.strictObject({ ...settings, table: table.default("{table}") }),
  });
  return [
    read &&
      defineRunner(reader, {
        async run(context) {
          const place = context.settings as Place<Shape>;
          const rows = await context.tables.write(await read(place, context), { name: place.table });
          return { outputs: { table: rows }, volatile: true };
        },
      }),
    write &&
      defineRunner(writer, {
        async run(context) {
          const place = context.settings as Place<Shape>;
          for (const each of context.inputs.table) {
            const rows = sql`(select * exclude (_source, _key) from ${context.tables.from(each)})`;
            await write({ ...place, table: place.table.replaceAll("{table}", () => each.name) }, rows, context);
          }
          return { outputs: {}, volatile: true };
        },
      }),
  ].filter((runner) => runner !== undefined);
}
