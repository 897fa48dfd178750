import { z } from "zod";
import { defineNode } from "@/core/node";
import { sourceName } from "@/core/zones";
import { readFolderNode } from "../../read/read-folder/spec";

const { path: _, ...reading } = readFolderNode.settings.shape;

export const readRawNode = defineNode({
  type: "read-raw",
  title: "Read raw zone",
  family: "rules",
  summary: "Reads the latest version of each file that has been taken into the raw zone.",
  details:
    "Tables are named, and files read, as by `read-folder`. Only new versions are read again, and an arrival can start the pipeline. See [Zones](zones.md).",
  version: 1,
  role: "source",
  stateful: true,
  inputs: {},
  outputs: readFolderNode.outputs,
  settings: z.strictObject({
    source: sourceName
      .optional()
      .meta({ title: "Source", description: "Leave it empty for the files of every source." }),
    ...reading,
    everyVersion: z.boolean().default(false).meta({
      title: "Earlier versions too",
      description: "Reads them as `stock@1`, `stock@2` and so on, beside the latest, `stock`.",
      advanced: true,
    }),
    asOf: z
      .string()
      .refine(
        (time) => z.iso.datetime({ offset: true }).safeParse(time).success,
        "Give a time such as 2025-03-31T18:00:00Z",
      )
      .optional()
      .meta({
        title: "As of",
        description: "Reads the versions that were the latest at this time, such as `2025-03-31T18:00:00Z`.",
        advanced: true,
      }),
  }),
  reads: ({ source, asOf, everyVersion, include, exclude }) => ({
    kind: "raw",
    source,
    asOf,
    everyVersion,
    include,
    exclude,
  }),
  columns: (inputs, settings) => readFolderNode.columns?.(inputs, { ...settings, path: "" }) ?? {},
});
