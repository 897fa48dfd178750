import { defineRunner } from "@/engine/runner";
import { readMarks } from "../quality/marks";
import { confineFor, qualityOf, scoreRows } from "../quality/score";
import { writeScores } from "../quality/score-table";
import { measureQuality } from "./spec";

export const runner = defineRunner(measureQuality, {
  async run(context) {
    const { id, inputs, settings, tables, warn } = context;
    const evidence = { ...inputs, marks: await readMarks(context, inputs.feedback) };
    await confineFor(context, settings.priorities, [inputs.table], evidence);
    const scored = await scoreRows(context, inputs.table, settings.priorities, evidence);
    const quality = await qualityOf(context, scored);
    if (quality.conflict) warn(quality.conflict.message);
    const scores = await writeScores(tables, quality, id);
    return { outputs: { scores }, report: quality, volatile: scored.volatile };
  },
});
