import { z } from "zod";
import { UserError } from "../errors";
import { withWidget } from "../settings";
import { LONGEST_FUNCTION, parseCall, parseLambda } from "./parse-lambda";

export const RULE_TYPES = ["filter", "map", "reduce", "procedure"] as const;

/** One step of a rule ontology, as a node's settings have it. */
export const ruleFields = {
  type: z.enum(RULE_TYPES).default("filter").meta({ title: "Type" }),
  function: withWidget({ kind: "text-area" }).max(LONGEST_FUNCTION).meta({
    title: "Function",
    description:
      "`lambda x : x.hazelnut or x.walnut`; for a reduce, `lambda total, x : total + x.weight`; for a procedure, `join(on='sample')`.",
  }),
  into: z
    .string()
    .min(1)
    .optional()
    .meta({ title: "New column", description: "For a map or a reduce. By default, the step's name." }),
  initial: z.string().optional().meta({
    title: "Initial value",
    description: "For a reduce: a number, True, False or any other text. By default, 0.",
  }),
};

export type Rule = z.output<z.ZodObject<typeof ruleFields>>;

/** Why a rule's function is outside the supported expressions, as a sentence; undefined if it is not. */
export function objectionTo({ type, function: source }: Pick<Rule, "type" | "function">): string | undefined {
  try {
    if (source.length > LONGEST_FUNCTION)
      throw new UserError(`it is longer than ${LONGEST_FUNCTION.toLocaleString("en-US")} characters`);
    if (type === "procedure") parseCall(source);
    else parseLambda(source, type === "reduce");
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return `The function cannot be used: ${error.message}.`;
    throw error;
  }
}

/** A refinement for a schema that holds `ruleFields`. */
export function checkRule(rule: Rule, context: z.RefinementCtx): void {
  const message = objectionTo(rule);
  if (message) context.addIssue({ code: "custom", path: ["function"], message });
}
