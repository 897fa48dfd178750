import { defineRunner } from "@/engine/runner";
import { FILE_PARTS, readFiles } from "./read-files";
import { readFolderNode } from "./spec";

export const runner = defineRunner(readFolderNode, {
  parts: FILE_PARTS,
  run: (context) => readFiles(context, `"${context.settings.path}"`),
});
