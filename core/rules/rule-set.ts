import { z } from "zod";
import { checkRule, ruleFields } from "./rule";

const from = z
  .array(z.string().min(1).meta({ title: "Input" }))
  .min(1)
  .meta({ title: "Over", description: "The names of input tables, or of earlier steps." });

const name = z.string().min(1).meta({ title: "Name" });

export const ruleSetSettings = z
  .strictObject({
    steps: z
      .array(
        z
          .strictObject({ name, from, ...ruleFields })
          .superRefine(checkRule)
          .meta({ title: "Step" }),
      )
      .default([])
      .meta({ title: "Steps" }),
    results: z
      .array(z.strictObject({ name, from }).meta({ title: "Result" }))
      .min(1)
      .meta({ title: "Results", description: "The tables that come out." }),
  })
  .superRefine((settings, context) => {
    for (const list of ["steps", "results"] as const) {
      const seen = new Set<string>();
      for (const [index, item] of settings[list].entries()) {
        if (seen.has(item.name))
          context.addIssue({ code: "custom", path: [list, index, "name"], message: `"${item.name}" is there twice` });
        seen.add(item.name);
      }
    }
  });

export type RuleSet = z.output<typeof ruleSetSettings>;

export type RuleStep = RuleSet["steps"][number];
