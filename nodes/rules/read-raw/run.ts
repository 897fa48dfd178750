import { defineRunner } from "@/engine/runner";
import { FILE_PARTS, readFiles } from "../../read/read-folder/read-files";
import { readRawNode } from "./spec";

export const runner = defineRunner(readRawNode, {
  parts: FILE_PARTS,
  run: (context) => readFiles(context, "The raw zone"),
});
