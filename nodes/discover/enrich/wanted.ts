import { kindOf } from "@/core/column-kind";
import { UserError } from "@/core/errors";
import { type Column, freeName, type Table } from "@/core/table";
import { quotedList } from "@/core/words";
import { type TablesByName, tableNamed } from "../join-paths/graph";
import { columnsOf, tablesOn } from "../join-paths/route";
import type { Path } from "./paths";
import { outputName, type Wanted } from "./settings";

/** A column of one table that can give the values of a wanted column. */
export interface Offer {
  readonly table: Table;
  readonly column: Column;
  /** Whether the user named the table. If not, the column may only share its name with what is wanted. */
  readonly isNamed: boolean;
  /** Whether the table is on one of the paths. If not, it can only fill gaps. */
  readonly isOnPath: boolean;
}

export interface WantedColumn {
  readonly name: string;
  /** In order of preference. */
  readonly offers: readonly Offer[];
}

/** What each wanted column can be taken from: the tables on the paths, and those `beside` them. */
export function resolveWanted(
  given: readonly Wanted[],
  paths: readonly Path[],
  beside: readonly string[],
  named: TablesByName,
): WantedColumn[] {
  const tablesOf = (names: readonly string[]): Table[] => [...new Set(names)].map((name) => tableNamed(named, name));
  const [onPaths, others] = [tablesOf(paths.flatMap(tablesOn)), tablesOf(beside)];
  const columns =
    given.length === 0
      ? everyColumn(paths, onPaths, others)
      : [...new Set(given.map(outputName))].map((name) => ({
          name,
          offers: given
            .filter((entry) => outputName(entry) === name)
            .flatMap((entry) => [
              ...unrivalled(offersFor(entry, onPaths, true), paths),
              ...offersFor(entry, others, false),
            ]),
        }));
  return columns.map(withoutMisfits);
}

function offersFor({ table: name, column: wanted }: Wanted, tables: readonly Table[], isOnPath: boolean): Offer[] {
  return tables.flatMap((table) => {
    if (name !== undefined && table.name !== name) return [];
    const column =
      table.columns.find((own) => own.name === wanted) ??
      table.columns.find((own) => spelling(own.name) === spelling(wanted));
    return column ? { table, column, isNamed: name !== undefined, isOnPath } : [];
  });
}

function unrivalled(offers: readonly Offer[], paths: readonly Path[]): readonly Offer[] {
  const rivals = paths.map((path) => rivalsOn(path, offers)).find(({ length }) => length > 1);
  if (!rivals) return offers;
  const column = offers[0]?.column.name;
  throw new UserError(
    `${quotedList(rivals)} are on one path, and each has a column "${column}". Say which table is meant.`,
  );
}

/** A mere namesake beside the paths must not turn a column of numbers into text. */
function withoutMisfits({ name, offers }: WantedColumn): WantedColumn {
  const kinds = offers.filter(({ isOnPath }) => isOnPath).map(({ column }) => kindOf(column.type));
  const fits = ({ isNamed, column }: Offer): boolean =>
    isNamed || kinds.length === 0 || kinds.includes(kindOf(column.type));
  return { name, offers: offers.filter(fits) };
}

/** `Room No.` and `room_no` are one name. */
function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_.-]/g, "");
}

/** The path's tables that offer a column, except those whose column was just joined to the offer before it. */
function rivalsOn(path: Path, offers: readonly Offer[]): string[] {
  const offered = (table: string): string | undefined =>
    offers.find((offer) => offer.table.name === table)?.column.name;
  return tablesOn(path).filter((table, place) => {
    const [own, step] = [offered(table), path[place - 1]];
    if (own === undefined || !step) return own !== undefined;
    const { from, to } = columnsOf(step);
    return !to.includes(own) || from[to.indexOf(own)] !== offered(step.from);
  });
}

/** Columns of one name are one column, unless they meet on a path: the later ones then take their table's name. */
function everyColumn(paths: readonly Path[], onPaths: readonly Table[], beside: readonly Table[]): WantedColumn[] {
  const columns: { name: string; offers: Offer[] }[] = [];
  for (const table of onPaths) {
    for (const column of table.columns) {
      const offer = { table, column, isNamed: false, isOnPath: true };
      const namesake = columns.find(({ name }) => spelling(name) === spelling(column.name));
      const fits =
        namesake?.offers.every((other) => other.table !== table) &&
        paths.every((path) => rivalsOn(path, [...namesake.offers, offer]).length < 2);
      const wanted = namesake ? `${table.name}_${column.name}` : column.name;
      if (fits) namesake?.offers.push(offer);
      else
        columns.push({
          name: freeName(
            wanted,
            columns.map(({ name }) => name),
          ),
          offers: [offer],
        });
    }
  }
  return columns.map(({ name, offers }) => ({
    name,
    offers: [...offers, ...offersFor({ column: name }, beside, false)],
  }));
}
