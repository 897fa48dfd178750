import { z } from "zod";
import { defineNode } from "@/core/node";
import { withWidget } from "@/core/settings";

export const readFileNode = defineNode({
  type: "read-file",
  title: "Read file",
  family: "read",
  summary: "Reads a table from a file.",
  version: 1,
  role: "source",
  inputs: {},
  outputs: {
    table: { kind: "table", description: "The file's rows." },
    rejects: { kind: "table", description: "The rows that could not be parsed." },
  },
  settings: z.strictObject({
    path: withWidget({ kind: "path", pick: "file" }).meta({ title: "File" }),
    name: z.string().min(1).optional().meta({ title: "Name" }),
    key: z.string().min(1).optional().meta({ title: "Key column" }),
    types: z.enum(["auto", "text"]).default("auto").meta({ title: "Types" }),
  }),
  reads: ({ path }) => ({ kind: "file", path }),
});
