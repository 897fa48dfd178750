import { z } from "zod";
import { defineNode } from "@/core/node";
import { checkRule, ruleFields } from "@/core/rules/rule";

export const ruleNode = defineNode({
  type: "rule",
  title: "Rule",
  family: "rules",
  summary: "One step of a rule ontology: a filter, map or reduce written as a Python lambda, or a procedure.",
  details: "The function is compiled to SQL, and never run as code. See [Rule ontologies](ontologies.md).",
  version: 1,
  callsProcedures: true,
  inputs: { tables: { kind: "tables", description: "What the step is over. A join takes two, the left one first." } },
  outputs: { table: { kind: "table", description: "Its result." } },
  settings: z.strictObject(ruleFields).superRefine(checkRule),
});
