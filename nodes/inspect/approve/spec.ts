import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";
import { approvalQuestion } from "./questions";

export const approveNode = defineNode({
  type: "approve",
  title: "Approve",
  family: "inspect",
  summary: "Waits until a person has signed off the table.",
  details: `A sign-off holds for exactly this table: if a cell or the order of the rows changes, or the request is reworded, a new one
is needed. A refusal fails the node with the person's note, until that decision is changed.

Only a person's yes lets rows through. Skipping the question leaves the node waiting. With \`--no-review\`, or after "finish", a
table that was signed off before passes, and any other fails the node. The suggested answer is no, so accepting many suggestions at
once signs nothing off. In an answers file, write \`{ "question": "…", "approved": true, "note": "…" }\`.`,
  version: 1,
  inputs: { table: { kind: "table", description: "The table to sign off." } },
  outputs: { table: { kind: "table", description: "The same table, once it is approved.", preserves: "table" } },
  settings: z.strictObject({
    request: withWidget({ kind: "text-area" })
      .default("Is this table right?")
      .meta({ title: "Request", description: "What the person should look at before they say yes." }),
  }),
  asks: [approvalQuestion],
  columns: ({ table }) => ({ outputs: { table: table.columns } }),
});
