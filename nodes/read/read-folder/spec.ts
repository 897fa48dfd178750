import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const readFolderNode = defineNode({
  type: "read-folder",
  title: "Read folder",
  family: "read",
  summary: "Reads every table in a folder.",
  version: 1,
  role: "source",
  inputs: {},
  outputs: { tables: { kind: "tables", description: "A table for each file." } },
  settings: z.strictObject({
    path: withWidget({ kind: "path", pick: "folder" }).meta({ title: "Folder" }),
    include: z.array(z.string().min(1)).min(1).default(["**"]).meta({ title: "Include" }),
    exclude: z.array(z.string().min(1)).default([]).meta({ title: "Exclude" }),
    keys: z.record(z.string(), z.string().min(1)).default({}).meta({ title: "Key columns" }),
    types: z.enum(["auto", "text"]).default("auto").meta({ title: "Types" }),
  }),
  reads: ({ path, include, exclude }) => ({ kind: "folder", path, include, exclude }),
});
