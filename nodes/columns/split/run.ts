import { UserError } from "@/core/errors";
import { columnNames, freeName } from "@/core/table";
import { count } from "@/core/words";
import { checkPattern, literalPattern } from "@/engine/pattern";
import { defineRunner } from "@/engine/runner";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom, like } from "@/engine/tables";
import { rowPieceName, type SplitBy, splitNode } from "./spec";

const MOST_COLUMNS = 1000;
const SPACE = String.raw`[\s\pZ]+`;

export const runner = defineRunner(splitNode, {
  async run({ id, db, tables, inputs: { table }, settings }) {
    const { column, by, keepOriginal } = settings;
    if ("pattern" in by) await checkPattern(db, by.pattern);
    const old = columnNames(table);
    const helper = (name: string): Sql => ident(freeName(name, [...old, ...settings.names]));
    const [pieces, gaps, piece, turn] = [helper("_pieces"), helper("_gaps"), helper("_piece"), helper("_turn")];
    const cutting = cut(sql`${ident(column)}::varchar`, by);
    const rows = sql`(select *, ${cutting.pieces} as ${pieces}, ${cutting.gaps} as ${gaps} from ${tables.from(table)})`;
    const tidy = (text: Sql): Sql => sql`nullif(${settings.trim ? trimmed(text) : text}, '')`;
    const around = (made: readonly Sql[]): Sql =>
      joined(old.flatMap((name) => (name !== column ? ident(name) : keepOriginal ? [ident(name), ...made] : made)));

    if (settings.into === "rows") {
      const filled = sql`list_filter(list_transform(${pieces}, lambda piece: ${tidy(sql`piece`)}), lambda piece: piece is not null)`;
      const query = sql`
        select ${around([sql`${piece} as ${ident(rowPieceName(settings))}`])},
          ${id} as _source, ${keyFrom([sql`_source`, sql`_key`, turn])} as _key
        from (
          select *, unnest(${pieces}) as ${piece}, generate_subscripts(${pieces}, 1) as ${turn}
          from (select * replace (if(len(${filled}) > 0, ${filled}, [null]) as ${pieces}) from ${rows})
        )`;
      return { outputs: { table: await tables.write(query, { name: table.name }) } };
    }

    const names =
      settings.names.length > 0
        ? settings.names
        : numberedNames(column, await db.number(sql`select coalesce(max(len(${pieces})), 1) from ${rows}`), old);
    const last = names.length;
    const rest = sql`array_to_string(list_transform(${pieces}[${last}:],
      lambda piece, turn: if(turn = 1, '', coalesce(${gaps}[${last} + turn - 2], '')) || piece), '')`;
    const made = names.map(
      (name, index) => sql`${tidy(index + 1 < last ? sql`${pieces}[${index + 1}]` : rest)} as ${ident(name)}`,
    );
    return {
      outputs: { table: await tables.write(sql`select ${around(made)}, _source, _key from ${rows}`, like(table)) },
    };
  },
});

function trimmed(text: Sql): Sql {
  return sql`regexp_replace(${text}, ${`^${SPACE}|${SPACE}$`}, '', 'g')`;
}

/** Two lists: the pieces of a text, and what stood between them. */
function cut(text: Sql, by: SplitBy): { pieces: Sql; gaps: Sql } {
  const at = (pattern: string, whole = text): { pieces: Sql; gaps: Sql } => ({
    pieces: sql`string_split_regex(${whole}, ${pattern})`,
    gaps: sql`regexp_extract_all(${whole}, ${pattern})`,
  });
  switch (by.kind) {
    case "separator":
      return at(literalPattern(by.separator));
    case "spaces":
      return at(SPACE, trimmed(text));
    case "lines":
      return at(String.raw`\r\n|\r|\n`);
    case "pattern":
      return at(by.pattern);
    case "matches": {
      const { pieces, gaps } = at(by.pattern);
      return { pieces: gaps, gaps: sql`${pieces}[2:]` };
    }
    case "widths": {
      let start = 1;
      const pieces = by.widths.map((width) => {
        start += width;
        return sql`substring(${text}, ${start - width}, ${width})`;
      });
      const all = sql`[${joined(pieces)}, substring(${text}, ${start})]`;
      return { pieces: sql`list_filter(${all}, lambda piece: piece <> '')`, gaps: sql`[]::varchar[]` };
    }
  }
}

function numberedNames(column: string, needed: number, taken: readonly string[]): string[] {
  if (needed > MOST_COLUMNS) {
    throw new UserError(
      `A cell has ${count(needed, "piece")}, and the limit is ${count(MOST_COLUMNS, "column")}. Split into rows instead.`,
    );
  }
  return Array.from({ length: Math.max(1, needed) }, (_, index) => freeName(`${column}_${index + 1}`, taken));
}
