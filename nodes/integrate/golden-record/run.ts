import { defineRunner } from "@/engine/runner";
import { askQuestions } from "./ask";
import { type Fusion, fuseColumn, overrule, takeTogether } from "./fuse";
import { writeGolden, writeProvenance } from "./outputs";
import { stagePins } from "./pins";
import type { GoldenReport } from "./report";
import { respellChosen } from "./respell";
import { goldenRecord } from "./spec";
import { stageRecords } from "./stage";

export const runner = defineRunner(goldenRecord, {
  async run(context) {
    const { db, inputs, settings, progress } = context;
    const stage = await stageRecords(context);
    const { fields } = stage;
    await stagePins(context, fields);

    const fusions: Fusion[] = [];
    for (const field of fields) {
      progress(`Choosing the values of "${field.name}"`, (0.8 * field.index) / fields.length);
      fusions.push(await fuseColumn(context, stage, field));
    }
    for (const { columns } of settings.groups) {
      await takeTogether(
        db,
        fields.filter(({ name }) => columns.includes(name)),
      );
    }
    for (const { field, spellings, report } of fusions) {
      await respellChosen(db, field, spellings);
      if (report.pinned > 0) await overrule(db, field);
    }

    progress("Writing the golden records and their provenance", 0.8);
    const table = await writeGolden(context, fields);
    const provenance = await writeProvenance(context, fusions);
    await askQuestions(context, fusions);
    const report: GoldenReport = {
      entityColumn: settings.entity,
      records: inputs.records.rows,
      entities: table.rows,
      columns: fusions.map((fusion) => fusion.report),
    };
    return { outputs: { table, provenance }, report };
  },
});
