import { literalRows } from "@/engine/literal-rows";
import { defineRunner } from "@/engine/runner";
import { readMarks } from "../quality/marks";
import { confineFor, qualityOf, scoreRows } from "../quality/score";
import { measureQuality, SCORE_COLUMNS } from "./spec";

export const runner = defineRunner(measureQuality, {
  async run(context) {
    const { id, inputs, settings, tables, warn } = context;
    const evidence = { ...inputs, marks: await readMarks(context, inputs.feedback) };
    await confineFor(context, settings.priorities, [inputs.table], evidence);
    const scored = await scoreRows(context, inputs.table, settings.priorities, evidence);
    const quality = await qualityOf(context, scored);
    if (quality.conflict) warn(quality.conflict.message);
    const rows = [
      ...quality.criteria.map(({ name, weight, score }) => ({ criterion: name, weight, score })),
      { criterion: "overall", weight: 1, score: quality.score },
    ];
    const scores = await tables.write(literalRows(SCORE_COLUMNS, rows), { name: id });
    return { outputs: { scores }, report: quality, volatile: scored.volatile };
  },
});
