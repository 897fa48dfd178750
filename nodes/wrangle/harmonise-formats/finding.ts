import type { Program } from "@/algorithms/programs/language";
import { compile } from "@/algorithms/programs/run";
import type { Wanted } from "./wanted";

/** A program for a source column, and how it was tested. */
export interface Finding {
  readonly program: Program;
  readonly examples: number;
  readonly from: string;
  readonly validation: number;
  /** Whether what was tested speaks for making this change. */
  allows(before: string, after: string): boolean;
}

/** Gives a value as it is to be written, which is the value itself wherever there is any doubt. */
export function rewriterOf(
  { program, allows }: Pick<Finding, "program" | "allows">,
  wanted: Wanted,
): (value: string) => string {
  const run = compile(program);
  return (value) => {
    const after = run([value]);
    return after && after !== value && wanted.accepts(after) && allows(value, after) ? after : value;
  };
}
