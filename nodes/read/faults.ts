import { messageOf, UserError } from "@/core/errors";
import { isUnchanged, type SourceFile } from "@/engine/source-files";

/** The settings promise something that the file does not keep. Unlike a bad file, this fails a whole folder. */
export class SettingError extends UserError {}

/** The error, if it is a file's own fault and not the machine's. The database finds some, such as a type that it lacks. */
export function dataFault(error: unknown): UserError | undefined {
  if (error instanceof UserError) return error;
  const cause = /^(?:Invalid Input|Conversion|Not implemented|Out of Range) Error: (.*?)\.?$/m.exec(
    messageOf(error),
  )?.[1];
  return cause ? new UserError(`${cause}.`, { cause: error }) : undefined;
}

/** Has any fault in the data or the settings say which file it concerns. */
export async function naming<T>(file: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const fault = dataFault(error);
    if (fault) fault.message = `"${file}" cannot be read. ${fault.message}`;
    throw fault ?? error;
  }
}

/** A piece of a file, short enough to quote in a sentence. */
export function excerpt(text: string): string {
  const line = text.slice(0, 200).replace(/\s+/g, " ").trim();
  return `"${line.length > 60 ? `${line.slice(0, 59)}…` : line}"`;
}

/** For a part to call last. Otherwise what it read from a new file would be cached under the old file's digest. */
export async function checkUnchanged(file: SourceFile): Promise<void> {
  if (!(await isUnchanged(file))) {
    throw new UserError(`"${file.name}" changed while it was being read. Run again once it has been saved.`);
  }
}
