import { z } from "zod";
import { columnOf } from "@/core/settings";

const example = z.strictObject({
  input: z.string().default("").meta({ title: "Value" }),
  others: z.array(z.string()).default([]).meta({ title: "Values of the other columns", advanced: true }),
  output: z.string().default("").meta({ title: "Wanted value" }),
});

export const transformSettings = z.strictObject({
  column: columnOf("table").meta({ title: "Column", description: "The column to transform." }),
  others: z.array(columnOf("table")).max(8).default([]).meta({
    title: "Other columns",
    description: "Further columns that the wanted value is made from.",
  }),
  into: z.string().min(1).optional().meta({
    title: "New column",
    description: "It is null where the program does not apply. Without a name, the column is rewritten in place.",
  }),
  examples: z.array(example).max(1000).default([]).meta({
    title: "Examples",
    description: "Type them beside the rows in the Examples tab. An empty wanted value asks for null.",
    advanced: true,
  }),
});

export type TransformSettings = z.output<typeof transformSettings>;
export type TypedExample = z.output<typeof example>;

export function inputColumns({ column, others }: Pick<TransformSettings, "column" | "others">): string[] {
  return [column, ...others];
}

export function isInPlace({ column, into }: Pick<TransformSettings, "column" | "into">): boolean {
  return into === undefined || into === column;
}
