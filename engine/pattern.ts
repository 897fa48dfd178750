import { messageOf, UserError } from "@/core/errors";
import type { Database } from "./database";
import { sql } from "./sql";

/** Refuses a user's regular expression unless DuckDB can use it. Its engine, RE2, takes linear time on any pattern. */
export async function checkPattern(db: Database, pattern: string): Promise<void> {
  await db.run(sql`select regexp_matches('', ${pattern})`).catch((error: unknown) => {
    const [cause] = messageOf(error)
      .replace(/^[A-Za-z ]+ Error: /, "")
      .split("\n");
    throw new UserError(`"${pattern}" is not a regular expression that can be used: ${cause}.`);
  });
}

/** A pattern that matches this text and nothing else. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
