import type { Database } from "./database";
import { raw, type Sql, sql } from "./sql";
import { descend, parse, type Syntax } from "./sql-syntax";

/** What a query reads, as far as its syntax tells. Names are in lower case. */
export interface QueryOutline {
  readonly columns: readonly string[] | "all";
  /**
   * The WHERE clause of a query that reads one table once, if it is monotone: whenever it is true or false of a row
   * with nulls, it stays so whatever values take their place.
   */
  readonly filter?: {
    readonly condition: Sql;
    readonly alias: string;
    readonly columns: readonly string[];
    /** The columns that the rest of the query reads. */
    readonly others: readonly string[] | "all";
  };
}

/** Each of these gives null for a null argument, or else follows three-valued logic. */
const MONOTONE = /^(COLUMN_REF|VALUE_CONSTANT|CONJUNCTION_(AND|OR)|OPERATOR_(NOT|CAST)|COMPARE_(?!.*DISTINCT).*)$/;
const STRICT_FUNCTIONS =
  /^([-+*/%!~]+|lower|upper|trim|abs|round|length|year|month|day|date_part|date_trunc|contains|starts_with)$/;

/** Call it on a query that `checkQuery` has accepted. `known` are the columns of the table that it reads. */
export async function outlineQuery(db: Database, text: string, known: readonly string[]): Promise<QueryOutline> {
  const query = await parse(db, text, "query");
  const nodes = [...descend(query)];
  const isWhole = readsUnnamedColumns(query, nodes, known);
  const columns = isWhole ? "all" : columnsIn(nodes);
  const { from_table: from, where_clause: where } = query;
  const isPlain = from?.type === "BASE_TABLE" && nodes.filter(({ type }) => type === "BASE_TABLE").length === 1;
  if (!isPlain || !where || from.column_name_alias?.length || ![...descend(where)].every(isMonotone))
    return { columns };
  const alias = from.alias || (from.table_name ?? "");
  const others = isWhole ? "all" : columnsIn([...descend(query, (node) => node !== where)]);
  return {
    columns,
    filter: { condition: await conditionOf(db, text), alias, columns: columnsIn([...descend(where)]), others },
  };
}

/** By a star, by their places, under other names, or as the whole row that a table's own name stands for. */
function readsUnnamedColumns(query: Syntax, nodes: readonly Syntax[], known: readonly string[]): boolean {
  const tables = nodes.filter(({ type }) => type === "BASE_TABLE");
  const named = columnsIn(nodes).filter((name) => !known.some((column) => column.toLowerCase() === name));
  return (
    // The star of ORDER BY ALL stands for the select list.
    [...descend(query, ({ type }) => type !== "ORDER_MODIFIER")].some((node) => node.class === "STAR") ||
    nodes.some(
      (node) => node.class === "POSITIONAL_REFERENCE" || node.ref_type === "NATURAL" || node.type === "PIVOT",
    ) ||
    tables.some(
      ({ alias, table_name: name = "", column_name_alias: renamed }) =>
        renamed?.length || named.includes((alias || name).toLowerCase()),
    )
  );
}

function columnsIn(nodes: readonly Syntax[]): string[] {
  const names = nodes.flatMap((node) => [...(node.column_names?.slice(-1) ?? []), ...(node.using_columns ?? [])]);
  return [...new Set(names.map((name) => name.toLowerCase()))];
}

function isMonotone({ class: kind, type, function_name: name = "" }: Syntax): boolean {
  return kind === undefined || (kind === "FUNCTION" ? STRICT_FUNCTIONS.test(name) : MONOTONE.test(String(type)));
}

/** DuckDB writes the clause out again, as the one column of a bare SELECT. The tree stays text, as its numbers can be long. */
async function conditionOf(db: Database, text: string): Promise<Sql> {
  const [row] = await db.rows<{ written: string }>(sql`
    with trees as (select json_serialize_sql('select 1') as bare, json_serialize_sql(${text}) as own)
    select json_deserialize_sql(replace(
      bare::varchar, (bare -> '$.statements[0].node.select_list[0]')::varchar, (own -> '$.statements[0].node.where_clause')::varchar
    )) as written from trees`);
  return raw(`(${row?.written.replace(/^SELECT /, "")})`);
}
