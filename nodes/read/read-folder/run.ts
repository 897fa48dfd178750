import { filesRunner } from "./read-files";
import { readFolderNode } from "./spec";

export const runner = filesRunner(readFolderNode, ({ path }) => `"${path}"`);
