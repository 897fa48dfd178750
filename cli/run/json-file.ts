import { readFile } from "node:fs/promises";
import { codeOf, messageOf, UserError } from "@/core/errors";

/** Reads a JSON file that the user named on the command line. `what` is its role, for the message. */
export async function readJsonFile(path: string, what: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new UserError(`There is no ${what} "${path}".`);
    throw new UserError(`The ${what} "${path}" cannot be read as JSON: ${messageOf(error)}.`);
  }
}
