import { defineNode } from "@/core/node";
import { ruleSetSettings } from "@/core/rules/rule-set";

export const ruleSetNode = defineNode({
  type: "rule-set",
  title: "Rule set",
  family: "rules",
  summary: "Many steps of a rule ontology in one node, with a table for each result.",
  details: "The steps behind a result run as one query. See [Rule ontologies](ontologies.md).",
  version: 1,
  callsProcedures: true,
  inputs: { tables: { kind: "tables", description: "The sources, which the steps know by name." } },
  outputs: { tables: { kind: "tables", description: "A table for each result." } },
  settings: ruleSetSettings,
});
