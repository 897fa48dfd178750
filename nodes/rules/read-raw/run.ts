import { filesRunner } from "../../read/read-folder/read-files";
import { readRawNode } from "./spec";

export const runner = filesRunner(readRawNode, () => "The raw zone");
