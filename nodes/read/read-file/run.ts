import { basename } from "node:path";
import { UserError } from "@/core/errors";
import { UPLOADS } from "@/core/uploads";
import { defineRunner } from "@/engine/runner";
import { gatherRejects } from "../gather-rejects";
import { readOneTable } from "../read-tables";
import type { ReadReport } from "../report";
import { seriesName } from "../series/propose";
import { readSeries, seriesFile } from "../series/read-series";
import { readFileNode } from "./spec";

export const runner = defineRunner(readFileNode, {
  parts: [seriesFile],
  async run(context) {
    const { path, name, key, series: mode, dateColumn, ...options } = context.settings;
    const { files, unreadable } = await context.outside.sourceFiles();
    const [[file], [lost]] = [files, unreadable];
    if (lost) throw new UserError(`"${lost.name}" cannot be read. ${lost.reason}`);
    if (!file) throw new UserError(`No file matches "${path}".`);

    const series = mode && {
      name: name ?? basename(seriesName(path.replace(UPLOADS, ""))),
      mode,
      key,
      dateColumn,
      files,
      optionsFor: () => options,
    };
    const read = series ? await readSeries(series, context) : await readOneTable(file, { name, key }, options, context);
    const { table, reading } = read;
    for (const note of reading.notes) context.log(note);
    for (const warning of reading.warnings) context.warn(warning);
    const rejects = await ("members" in read
      ? gatherRejects(read.members, ["file"], table.name, context)
      : (read.rejects ?? gatherRejects([], [], table.name, context)));
    const report: ReadReport = { tables: [reading], skipped: [], proposedSeries: [] };
    return { outputs: { table, rejects }, report };
  },
});
