import { namesake } from "@/algorithms/namesake";
import { UserError } from "@/core/errors";
import type { Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { literalRows } from "@/engine/literal-rows";
import type { Session } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import type { Origin, RuleSummary } from "./report";
import type { Rule } from "./settings";
import { RULE_COLUMNS } from "./spec";

/** A rule that the node was given, and where, for an error message. */
export interface GivenRule {
  readonly rule: Rule;
  readonly origin: Origin;
  readonly place: string;
}

const CELLS = [
  "kind",
  "column",
  "origin",
  "given",
  "reference",
  "value",
  "pattern",
  "least",
  "most",
  "when_column",
  "when_value",
] as const;
const KINDS = ["dependency", "value", "pattern", "range"] as const;
const MOST_RULES = 5000;

type Cells = { [Name in (typeof CELLS)[number]]?: string };

/** The rules in any table with the right columns. `names` are the columns of the table that they are about. */
export async function readRules(
  { db, tables }: Pick<Session, "db" | "tables">,
  table: Table,
  names: readonly string[],
): Promise<GivenRule[]> {
  if (!namesake(table.columns, "column")) {
    throw new UserError(
      `"${table.name}" is not a table of rules. It needs a column "column", and one of "given", "value", "pattern", "least" and "most".`,
    );
  }
  if (table.rows > MOST_RULES) throw new UserError(`"${table.name}" has more than ${count(MOST_RULES, "rule")}.`);
  const cells = CELLS.flatMap((name) => {
    const column = namesake(table.columns, name);
    return column ? sql`${ident(column.name)}::varchar as ${ident(name)}` : [];
  });
  const rows = await db.rows<Record<string, string | null>>(sql`select ${joined(cells)} from ${tables.from(table)}`);
  return rows.flatMap((row, index) => {
    const filled: Cells = Object.fromEntries(Object.entries(row).filter(([, cell]) => cell?.trim()));
    if (Object.keys(filled).length === 0) return [];
    const place = `Row ${index + 1} of "${table.name}"`;
    const origin = filled.origin?.trim().toLowerCase() === "found" ? "found" : "written";
    return { rule: ruleFrom(filled, names, place), origin, place };
  });
}

function ruleFrom(cells: Cells, names: readonly string[], place: string): Rule {
  const columns = names.map((name) => ({ name }));
  const named = (name: string): string => namesake(columns, name)?.name ?? name;
  const needed = (name: keyof Cells, what: string): string => {
    const cell = cells[name];
    if (cell === undefined) throw new UserError(`${place}: "${name}" is empty. It must hold ${what}.`);
    return cell;
  };
  const common = {
    column: named(needed("column", "the column that the rule is about")),
    whenColumn: cells.when_column && named(cells.when_column),
    whenValue: cells.when_value,
  };
  const kind = cells.kind?.trim().toLowerCase() ?? impliedKind(cells);
  switch (kind) {
    case "dependency": {
      const list = needed("given", "the columns that it follows from, with commas between them");
      const given = (names.includes(list) ? [list] : splitNames(list)).map(named);
      if (given.length === 0) throw new UserError(`${place}: "given" names no column.`);
      return { kind, ...common, given, reference: cells.reference?.trim() };
    }
    case "value":
      return { kind, ...common, value: needed("value", "the value that the column is to have") };
    case "pattern":
      return { kind, ...common, pattern: needed("pattern", "a regular expression") };
    case "range":
      return { kind, ...common, least: cells.least?.trim(), most: cells.most?.trim() };
    case undefined:
      throw new UserError(`${place} demands nothing. Fill in "given", "value", "pattern", "least" or "most".`);
    default:
      throw new UserError(`${place}: "${cells.kind}" is not a kind of rule. The kinds are ${quotedList(KINDS)}.`);
  }
}

function impliedKind({ given, value, pattern, least, most }: Cells): string | undefined {
  return KINDS[[given, value, pattern, least ?? most].findIndex((cell) => cell !== undefined)];
}

/** Names with commas between them. One that holds a comma or a quote is quoted, as in CSV. */
function splitNames(list: string): string[] {
  return [...list.matchAll(/\s*(?:"((?:[^"]|"")*)"|([^,]+))\s*/g)]
    .map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare?.trim() ?? "")
    .filter((name) => name !== "");
}

function joinNames(names: readonly string[]): string {
  return names.map((name) => (/[,"]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(", ");
}

export function writeRules(
  { tables }: Pick<Session, "tables">,
  name: string,
  rules: readonly { rule: Rule; summary: RuleSummary }[],
): Promise<Table> {
  const rows = rules.map(({ rule, summary: { name, support, confidence, violations, origin } }) => ({
    ...rule,
    ...{ rule: name, support, confidence, violations, origin },
    given: rule.kind === "dependency" ? joinNames(rule.given) : null,
    when_column: rule.whenColumn,
    when_value: rule.whenValue,
  }));
  const query = literalRows(RULE_COLUMNS, rows);
  return tables.write(sql`select *, ${name} as _source, rule as _key from (${query})`, { name, keysRepeat: true });
}
