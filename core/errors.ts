/** A fault in the data or the settings. Its message is a sentence that tells the user what to do; it is never retried. */
export class UserError extends Error {
  override readonly name = "UserError";
}

/** A fault that may go away by itself, such as a dropped connection. The step is tried again a few times. */
export class PassingFault extends Error {
  override readonly name = "PassingFault";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node or driver error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export const DISK_FULL = "The disk is full. Free some space and try again; nothing was damaged.";

/** In the words of the system, of SQLite, and of DuckDB, which stops spilling just before the disk is full. */
const OUT_OF_SPACE =
  /no space left on device|disk quota exceeded|database or disk is full|SQLITE_IOERR_SHMSIZE|'max_temp_directory_size'/i;

export function isDiskFull(error: unknown): boolean {
  if (error instanceof UserError) return false;
  const text = `${codeOf(error)} ${messageOf(error)}`;
  return text.startsWith("EDQUOT") || text.includes(DISK_FULL) || OUT_OF_SPACE.test(text);
}

/** The error's message, or plain words if it is about a full disk. */
export function plainMessageOf(error: unknown): string {
  return isDiskFull(error) ? DISK_FULL : messageOf(error);
}
