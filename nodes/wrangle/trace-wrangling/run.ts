import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { sql } from "@/engine/sql";
import type { CriterionScore } from "../quality/report";
import { provenanceQuery } from "./cells";
import type { WrangleReport } from "./report";
import { STEP_COLUMNS, traceWrangling } from "./spec";
import { accountForSteps } from "./steps";

export const runner = defineRunner(traceWrangling, {
  async run(context) {
    const { id, db, tables, inputs, settings } = context;
    const steps = await accountForSteps(context);
    const scores = inputs.scores
      ? await db.rows<CriterionScore>(sql`select criterion as name, weight, score from ${tables.from(inputs.scores)}`)
      : [];
    const report: WrangleReport = { steps, scores, selection: settings.selection };
    const outputs = {
      table: { ...inputs.table, name: id },
      provenance: await tables.write(provenanceQuery(context), { name: `${id}_provenance` }),
      steps: await tables.write(literalRows(STEP_COLUMNS, steps), { name: `${id}_steps` }),
    };
    return { outputs, report };
  },
});
