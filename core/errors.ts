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
