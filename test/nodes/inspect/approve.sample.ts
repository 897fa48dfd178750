import { approvalQuestion } from "@/nodes/inspect/approve/questions";
import { decision } from "../../support/lab";
import { SALES } from "../../support/sales";
import type { Sample } from "../../support/sample";

export const sample: Sample = {
  type: "approve",
  async arrange(variation) {
    const table = await variation.table("sales", SALES);
    const subject = { gate: "node", request: "Right?", table: "sales", digest: table.digest, skipped: 0 };
    return {
      inputs: { table },
      settings: { request: "Right?" },
      decisions: [decision(approvalQuestion, subject, { approved: true })],
    };
  },
};
