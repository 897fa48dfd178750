import { messageOf, UserError } from "@/core/errors";
import { TIMED_OUT } from "@/core/mishaps";
import { isOrigin } from "@/core/table";
import { count } from "@/core/words";
import type { Database } from "./database";
import { raw, type Sql } from "./sql";
import { descend, parse, type Syntax } from "./sql-syntax";

/** SQL that a user wrote, once DuckDB's own parser has shown it to be harmless. Run it only after `confineTo`. */
export interface UserSql {
  readonly sql: Sql;
  /** Whether it uses the clock or chance, so that its result must not be reused. */
  readonly volatile: boolean;
  /** Whether it names `_source` or `_key`. */
  readonly namesOrigin: boolean;
}

const READING_NODES = new Set(["SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"]);

/** The table functions that make rows from their arguments alone. The others read files, or run SQL given as text. */
const GENERATORS = new Set(["range", "generate_series", "unnest", "repeat", "repeat_row", "json_each", "json_tree"]);

/** These can be written without brackets, and then parse as columns. */
const CLOCK_WORDS = ["current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"];
const CLOCK_AND_CHANCE = new Set([
  ...CLOCK_WORDS,
  ...["now", "today", "ago", "transaction_timestamp", "get_current_time", "get_current_timestamp"],
  ...["current_localtime", "current_localtimestamp", "random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid"],
]);

export const DEFAULT_DEADLINE_SECONDS = 1800;

/** Accepts exactly one SELECT. Its text may end in a semicolon or a comment, so put it last in a statement. */
export async function checkQuery(db: Database, text: string): Promise<UserSql & { readonly ordered: boolean }> {
  const query = await parse(db, text, "query");
  const ordered = query.modifiers?.some(({ type }) => type === "ORDER_MODIFIER") ?? false;
  return { ...examine(query), sql: raw(text), ordered };
}

/** Accepts an expression that gives one value for each row. It comes back in brackets. */
export async function checkExpression(db: Database, text: string): Promise<UserSql> {
  // Parsing it both bare and in brackets shows that it cannot close the brackets that we put around it.
  const bare = await parse(db, `select ${text}`, "expression");
  const bracketed = `(${text}\n)`;
  const query = await parse(db, `select ${bracketed}`, "expression");
  const spreads = [...descend(query.select_list, (node) => node.class !== "SUBQUERY")].some(
    (node) => node.function_name === "unnest",
  );
  if (spreads || bare.select_list?.length !== 1 || bare.select_list[0]?.class === "STAR") {
    throw new UserError("The expression must give one value for each row.");
  }
  return { ...examine(query), sql: raw(bracketed) };
}

/** Runs work that holds a user's SQL: stops it at the deadline, and words DuckDB's complaints as being about `what`. */
export async function runUserSql<T>(
  db: Database,
  what: string,
  work: () => Promise<T>,
  seconds = DEFAULT_DEADLINE_SECONDS,
): Promise<T> {
  const deadline = AbortSignal.timeout(seconds * 1000);
  // An interruption that falls between two statements is lost, so it is repeated.
  const watch = setInterval(() => deadline.aborted && db.connection.interrupt(), 100);
  try {
    return await work();
  } catch (error) {
    if (deadline.aborted) {
      throw new UserError(`${what} ${TIMED_OUT} ${count(seconds, "second")}. Look for a join with no condition.`);
    }
    throw inUsersTerms(error, what);
  } finally {
    clearInterval(watch);
  }
}

function inUsersTerms(error: unknown, what: string): unknown {
  const [, kind, complaint = ""] = /^([A-Za-z ]+) Error: (.*?)(?:\n+LINE \d+:|$)/s.exec(messageOf(error)) ?? [];
  if (kind === "Permission") return new UserError(`${what} can read only the tables that are connected to this node.`);
  if (!kind || ["Out of Memory", "IO", "INTERRUPT", "INTERNAL"].includes(kind)) return error;
  const sentence = complaint
    .trim()
    .replace(/\s*\n\s*/g, " ")
    .replace(/(?<![.?!])$/, ".");
  return new UserError(`${what} failed: ${sentence}`);
}

function examine(query: Syntax): Omit<UserSql, "sql"> {
  const nodes = [...descend(query)];
  for (const { type, function: called } of nodes) {
    if (typeof type === "string" && type.endsWith("_NODE") && !READING_NODES.has(type)) {
      throw new UserError("SQL here can only read: it cannot insert, change, delete or copy rows.");
    }
    if (type === "TABLE_FUNCTION" && !GENERATORS.has(called?.function_name?.toLowerCase() ?? "")) {
      throw new UserError(
        `SQL here can read only the connected tables, so it cannot use ${called?.function_name}(). Add a node that reads the data, and connect it.`,
      );
    }
  }
  const names = nodes.flatMap((node) => [node.column_names, node.using_columns, node.exclude_list].flat());
  return {
    volatile: nodes.some(isVolatile),
    namesOrigin: names.some((name) => typeof name === "string" && isOrigin(name.toLowerCase())),
  };
}

function isVolatile(node: Syntax): boolean {
  const called = node.function_name?.toLowerCase() ?? "";
  return (
    CLOCK_AND_CHANCE.has(called) ||
    (called === "age" && node.arguments?.length === 1) ||
    (node.column_names?.length === 1 && CLOCK_WORDS.includes(node.column_names.join().toLowerCase())) ||
    (node.sample !== undefined && node.sample.seed < 0)
  );
}
