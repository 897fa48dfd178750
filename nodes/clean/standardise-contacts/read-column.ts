import { columnsOf, type Table } from "@/core/table";
import { count } from "@/core/words";
import { loadRows } from "@/engine/literal-rows";
import { isEmpty } from "@/engine/rows";
import type { RunContext } from "@/engine/runner";
import { ident, type Sql, sql } from "@/engine/sql";
import { changeRuleQuestion } from "../review/questions";
import { readAddress } from "./addresses";
import type { ContactColumn, Countries } from "./columns";
import { countryName, countryOf, readCountry } from "./countries";
import { readEmail } from "./emails";
import type { Outcome } from "./outcome";
import { readName } from "./people";
import { belieTheirRows, guessCountry, guessRule, isInternational, looksLikePhone, readPhone } from "./phones";
import type { ContactSettings } from "./spec";

type Context = Pick<RunContext<never, ContactSettings>, "db" | "tables" | "settings" | "warn" | "review">;

export interface ReadColumn extends ContactColumn {
  /** A table with a row for each distinct value that has a change, a problem or parts. */
  readonly outcomes: Sql;
  /** The table's rows as `t`, joined to their outcomes as `o`. */
  readonly rows: Sql;
  readonly hasChanges: boolean;
  readonly note: string | null;
}

/** A distinct value, with what its row says of its country. */
interface Cell {
  readonly value: string;
  readonly place: string;
}

const SAMPLE = 400;
const OUTCOME_COLUMNS = columnsOf({
  value: "VARCHAR",
  place: "VARCHAR",
  after: "VARCHAR",
  rule: "VARCHAR",
  reason: "VARCHAR",
  confidence: "DOUBLE",
  problem: "VARCHAR",
  parts: "JSON",
});

/** Reads each distinct value of a column once. */
export async function readColumn(
  context: Context,
  table: Table,
  { column, holds }: ContactColumn,
  countries: Countries,
): Promise<ReadColumn> {
  const { db, tables, settings } = context;
  const value = sql`${ident("t", column)}::varchar`;
  const place =
    holds === "phone" && countries.column ? sql`coalesce(${ident("t", countries.column)}::varchar, '')` : sql`''`;
  const cells = await db.rows<Cell>(sql`
    select * from (select distinct ${value} as value, ${place} as place from ${tables.from(table)} as t)
    where not ${isEmpty(sql`value`)} order by hash(value), value, place`);

  const phones =
    holds === "phone" ? phoneReader(context, column, cells, borneOut(context, cells, countries)) : undefined;
  const read = {
    phone: (cell: Cell): Outcome => phones?.read(cell) ?? {},
    email: (cell: Cell): Outcome => readEmail(cell.value),
    country: (cell: Cell): Outcome => readCountry(cell.value, settings.countryFormat),
    name: (cell: Cell): Outcome => readName(cell.value),
    address: (cell: Cell): Outcome => readAddress(cell.value),
  }[holds];
  const found = cells.flatMap((cell) => {
    const { change, problem, parts } = read(cell);
    return change || problem || parts ? { ...cell, ...change, problem, parts } : [];
  });
  const outcomes = await loadRows(db, OUTCOME_COLUMNS, found);
  return {
    column,
    holds,
    outcomes,
    rows: sql`${tables.from(table)} as t join ${outcomes} as o on o.value = ${value} and o.place = ${place}`,
    hasChanges: found.some(({ after }) => after !== undefined),
    note: phones?.note ?? null,
  };
}

/** A column of countries that nobody chose is passed over if the numbers belie it. */
function borneOut({ settings }: Context, cells: readonly Cell[], countries: Countries): Countries {
  if (settings.countryColumn || !countries.column) return countries;
  const placed = cells.slice(0, SAMPLE).flatMap(({ value, place }) => {
    const country = countryOf(place);
    return country ? { value, country } : [];
  });
  return belieTheirRows(placed) ? { ...countries, column: undefined } : countries;
}

function phoneReader(
  { warn, review }: Context,
  column: string,
  cells: readonly Cell[],
  { column: countryColumn, fallback }: Countries,
): { read(cell: Cell): Outcome; note: string } {
  const named = new Map([...new Set(cells.map(({ place }) => place))].map((place) => [place, countryOf(place)]));
  // A row that names a country that is not known is not in the default one.
  const stated = ({ place }: Cell): string | undefined => (countryColumn && place.trim() ? named.get(place) : fallback);
  const lost = cells.filter((cell) => !stated(cell) && looksLikePhone(cell.value) && !isInternational(cell.value));
  const guess = lost.length > 0 ? guessCountry(cells.flatMap((cell) => (stated(cell) ? [] : cell.value))) : undefined;
  const isAnswered = review
    .decisions(changeRuleQuestion)
    .some(({ subject, answer }) => answer && guess && subject.column === column && subject.rule === guessRule(guess));
  if (lost.length > 0 && !countryColumn && !fallback && !isAnswered) {
    warn(
      `"${column}" has ${count(lost.length, "value")} with no country code. ` +
        (guess
          ? `They fit ${countryName(guess)}, and are changed only if you approve that, or `
          : "To have them read, ") +
        "set the country of phone numbers.",
    );
  }
  const sources = [
    "each number's own code",
    ...(countryColumn ? [`the column "${countryColumn}"`] : []),
    ...(fallback ? [`the setting (${countryName(fallback)})`] : []),
    ...(guess ? [`if you approve, the data (${countryName(guess)})`] : []),
  ];
  return {
    note: `The country comes from ${sources.join(", then ")}.`,
    read(cell) {
      const country = stated(cell) ?? guess;
      return readPhone(cell.value, country ? { country, isGuess: !stated(cell) } : undefined);
    },
  };
}
